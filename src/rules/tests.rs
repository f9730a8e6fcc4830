#[test]
fn loads() {
    super::Rules::built_in();
}
