fn main() -> std::process::ExitCode {
    crowfoot::main()
}
