//! The project and the runs of Godot that each kind of suite needs.

use anyhow::Result;

use super::kind::Kind;
use super::launch::{COMPATIBILITY, EDITOR_PLUGIN, FIXED_FPS, IN_GAME};
use super::suite::Suite;
use super::workers::Job;
use crate::checkout::Checkout;
use crate::engine::Screen;
use crate::project::Project;

/// Under `addons`, where the demo's strict GDScript warnings do not apply.
const DEMO_SUITES_ROOT: &str = "addons/tests";
const OTHER_RENDERERS: [&str; 2] = ["mobile", "forward_plus"];

pub fn project_for(checkout: &Checkout, kind: Kind) -> Result<Project> {
    let tests = checkout.tests();
    match kind {
        Kind::Editor => {
            let project = Project::scratch_copy(checkout, &tests)?;
            project.add_settings(EDITOR_PLUGIN)?;
            Ok(project)
        }
        Kind::Demo => {
            let project = Project::scratch_copy(checkout, &checkout.demo())?;
            project.add_folder(&tests.join("harness"), "harness")?;
            project.add_folder(&tests.join("demo"), &format!("{DEMO_SUITES_ROOT}/demo"))?;
            Ok(project)
        }
        _ => Ok(Project::in_place(tests)),
    }
}

/// Each has a process of its own, so that a leak or a crash points at its cause.
pub fn of<'a>(kind: Kind, project: &'a Project, suite: &'a Suite) -> Vec<Job<'a>> {
    let has_window = matches!(kind, Kind::Render | Kind::Editor | Kind::Demo);
    let mut jobs =
        vec![job(kind, project, suite, &suite.tests, has_window.then_some(COMPATIBILITY))];
    if kind == Kind::Render && !suite.tests_for_each_renderer.is_empty() {
        let tests = &suite.tests_for_each_renderer;
        jobs.extend(
            OTHER_RENDERERS.map(|renderer| job(kind, project, suite, tests, Some(renderer))),
        );
    }
    jobs
}

fn job<'a>(
    kind: Kind,
    project: &'a Project,
    suite: &'a Suite,
    tests: &'a [String],
    renderer: Option<&'static str>,
) -> Job<'a> {
    let screen = if renderer.is_some() { Screen::Window } else { Screen::Headless };
    Job::new(screen, move |launcher, tally| {
        // The editor saves scenes and settings, which no other suite must find.
        let own =
            (kind == Kind::Editor).then(|| project.duplicate(launcher.checkout)).transpose()?;
        let mut command =
            launcher.engine.command(&own.as_ref().unwrap_or(project).folder, screen)?;
        match kind {
            Kind::Editor => command.arg("--editor"),
            Kind::Network => command.args(IN_GAME),
            _ => command.args(IN_GAME).args(FIXED_FPS),
        };
        if let Some(renderer) = renderer {
            launcher.draw_with(&mut command, renderer, renderer)?;
        }
        let script = match kind {
            Kind::Demo => format!("res://{DEMO_SUITES_ROOT}/{}.gd", suite.id),
            _ => format!("res://{}.gd", suite.id),
        };
        command.arg("--").arg(script).args(tests);
        launcher.judge(&mut command, &suite.id, renderer, tally)
    })
}
