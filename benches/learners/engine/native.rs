//! Times one model on one problem, and prints the outcome as JSON: `native rvm|svm PROBLEM.json`.

mod measure;

use std::error::Error;

use cpu_time::ProcessTime;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [model, path] = arguments.as_slice() else {
        return Err("usage: native rvm|svm PROBLEM.json".into());
    };
    let problem = std::fs::read_to_string(path)?;
    let (start, at_rest) = (ProcessTime::now(), peak_bytes());
    let outcome = measure::measure(model, &problem, || start.elapsed().as_secs_f64())?;
    let bytes = peak_bytes().zip(at_rest).map(|(peak, at_rest)| peak - at_rest);
    let mut outcome = serde_json::to_value(outcome)?;
    outcome["bytes"] = bytes.into();
    println!("{outcome}");
    Ok(())
}

/// The most memory that this process has had resident. Only Linux says.
fn peak_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(1024 * peak.split_whitespace().next()?.parse::<u64>().ok()?)
}
