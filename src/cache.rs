//! Work that a drag would otherwise repeat.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

/// The latest value of each type, with the key that it was made for. Clones share their contents.
#[derive(Clone, Default)]
pub struct Cache(Rc<RefCell<Vec<Box<dyn Any>>>>);

impl Cache {
    pub fn get_or_make<K: PartialEq + 'static, V: 'static>(
        &self,
        key: K,
        make: impl FnOnce() -> V,
    ) -> Rc<V> {
        let mut entries = self.0.borrow_mut();
        let mut of_this_type =
            entries.iter().filter_map(|entry| entry.downcast_ref::<(K, Rc<V>)>());
        if let Some((_, value)) = of_this_type.find(|(made_for, _)| *made_for == key) {
            return Rc::clone(value);
        }
        // The old value may be large, and `make` may use the cache too.
        entries.retain(|entry| !entry.is::<(K, Rc<V>)>());
        drop(entries);
        let value = Rc::new(make());
        self.0.borrow_mut().push(Box::new((key, Rc::clone(&value))));
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_the_latest_value_of_each_type() {
        let cache = Cache::default();
        cache.get_or_make(1, || "one");
        cache.get_or_make(1, || 1.0);
        assert_eq!(*cache.get_or_make(1, || "again"), "one");
        cache.get_or_make(2, || "two");
        assert_eq!(
            (*cache.get_or_make(1, || "again"), *cache.get_or_make(1, || 9.0)),
            ("again", 1.0)
        );
    }
}
