mod authors_value;
mod claims;
