//! Every file in `tests/variants/` is the same table, saved in another way.
#![cfg(test)]
#![cfg(feature = "table")]

use sparse_bayes::Table;

#[test]
fn every_variant_gives_the_same_data() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/variants")).unwrap()
    {
        let path = entry.unwrap().path();
        let table = Table::read(&std::fs::read(&path).unwrap());
        let data = table.and_then(|table| table.dataset(None, None));
        let data = data.unwrap_or_else(|error| panic!("{path:?}: {error}"));
        assert_eq!(data.input_names(), ["dose", "mass"], "{path:?}");
        assert_eq!(
            data.inputs(),
            [-1.5, 1200.25, 0.25, 3.0, 2.0, -0.125, 4.75, 15000.5],
            "{path:?}"
        );
        assert_eq!(data.classes(), ["café", "thé"], "{path:?}");
        assert_eq!(data.labels(), [0, 1, 0, 1], "{path:?}");
    }
}
