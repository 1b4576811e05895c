fn main() -> std::process::ExitCode {
    wallkick::internal::main()
}
