use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use harness::Row;
use runner::{Options, Result, THOUSAND_MANAGERS};

/// The executables that hold cases.
#[derive(Clone, Copy, PartialEq)]
pub enum Program {
    This,
    /// It declares 1,000 managers and 200 behaviors, which are slow to compile.
    Crowd,
    /// This one, built on the dev profile.
    Debug,
}

impl Program {
    pub fn of(id: &str) -> Self {
        if id.starts_with("wide/types-") || id == THOUSAND_MANAGERS {
            Self::Crowd
        } else if id.starts_with("debug/") {
            Self::Debug
        } else {
            Self::This
        }
    }

    pub fn build(self) -> Result {
        let mut cargo = Command::new("cargo");
        cargo.current_dir(env!("CARGO_MANIFEST_DIR")).args([
            "build",
            "--quiet",
            "--bin",
            self.name(),
        ]);
        if self != Self::Debug {
            cargo.arg("--release");
        }
        if self == Self::Debug || !cfg!(feature = "bevy-ron") {
            cargo.arg("--no-default-features");
        }
        if cargo.status()?.success() { Ok(()) } else { Err("the build failed".into()) }
    }

    pub fn run(self, id: &str, options: &Options) -> Result<Row> {
        let mut child = Command::new(self.path()?)
            .args(["--case", id, "--seconds", &options.budget.as_secs_f64().to_string()])
            .args(options.side.iter().flat_map(|side| ["--side", side]))
            .stdout(Stdio::piped())
            .spawn()?;
        let began = Instant::now();
        while child.try_wait()?.is_none() {
            if began.elapsed() > options.limit && !id.starts_with("build/") {
                child.kill()?;
                child.wait()?;
                return Err(format!("not done after {:?}", options.limit).into());
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        let output = child.wait_with_output()?;
        if !output.status.success() {
            return Err(output.status.to_string().into());
        }
        Ok(serde_json::from_slice(&output.stdout)?)
    }

    fn name(self) -> &'static str {
        if self == Self::Crowd { "crowd" } else { "runner" }
    }

    fn path(self) -> Result<PathBuf> {
        let profile = if self == Self::Debug { "debug" } else { "release" };
        Ok(target_folder()?.join(profile).join(self.name()))
    }
}

pub fn target_folder() -> Result<PathBuf> {
    Ok(std::env::current_exe()?.ancestors().nth(2).ok_or("no target folder")?.into())
}
