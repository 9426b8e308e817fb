//! `cargo run -p example`

fn main() -> std::process::ExitCode {
    example::game().run(example::add_plugin)
}
