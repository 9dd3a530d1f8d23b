//! A number that JSON shows without a decimal point when it is whole.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JsonNumber(pub f64);

impl serde::Serialize for JsonNumber {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i64;
        if whole as f64 == self.0 {
            serializer.serialize_i64(whole)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}
