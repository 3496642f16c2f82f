//! Dates, which are always in UTC.

/// A moment's date, as 2027-01-02.
pub fn date(unix_time: u64) -> String {
    let moment = time::UtcDateTime::from_unix_timestamp(unix_time as i64).unwrap_or(time::UtcDateTime::UNIX_EPOCH);
    format!("{}-{:02}-{:02}", moment.year(), u8::from(moment.month()), moment.day())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_day_changes_at_midnight_utc() {
        assert_eq!([1_835_481_599, 1_835_481_600].map(super::date), ["2028-02-29", "2028-03-01"]);
    }
}
