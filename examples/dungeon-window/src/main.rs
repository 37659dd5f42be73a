//! The dungeon in a window. The rules are in the `dungeon` package; this one adds the input,
//! the menus and the drawing.

mod app;
mod canvas;
mod draw;
mod effects;
mod input;
mod menu;

use dungeon::Error;
use macroquad::prelude::*;
use memento::Saves;

use crate::app::App;
use crate::canvas::CANVAS;

fn window() -> Conf {
    Conf {
        window_title: "Dungeon".to_owned(),
        window_width: CANVAS.x as i32,
        window_height: CANVAS.y as i32,
        sample_count: 4,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    if let Err(error) = run().await {
        eprintln!("{error}");
        std::process::exit(1);
    }
}

async fn run() -> Result<(), Error> {
    // Leaving through the loop drops the engine, which waits for an autosave in progress.
    prevent_quit();
    macroquad::text::get_default_font().set_filter(FilterMode::Nearest);
    let mut app = App::new(Saves::for_game("di-core-dungeon")?)?;
    while !is_quit_requested() && app.update()?.is_continue() {
        app.draw()?;
        next_frame().await;
    }
    Ok(())
}
