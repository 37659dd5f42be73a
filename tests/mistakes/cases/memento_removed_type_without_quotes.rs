use memento::removed_type;

removed_type!(Ghost);

fn main() {}
