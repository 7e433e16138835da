//! The desktop window: events in, pixels out.

use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, anyhow};
use softbuffer::{Context, SoftBufferError, Surface};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::event::{ElementState, MouseButton, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{Key, NamedKey};
use winit::window::{Window, WindowId};

use super::player::{Command, Player};

const FRAME_TIME: Duration = Duration::from_micros(16_667);

/// A connection to the display.
pub struct Display(EventLoop<()>);

impl Display {
    pub fn connect() -> Result<Self> {
        #[cfg(all(unix, not(target_vendor = "apple")))]
        check_desktop()?;
        EventLoop::new().map(Self).map_err(|error| {
            // Ahead of its cause, the error names a line of winit's source.
            let error = error.to_string();
            let cause = error.split_once(": ").map_or(&*error, |(_, cause)| cause);
            match is_wayland() && is_set("DISPLAY") {
                true => no_window(&format!("{cause}; to use X11, unset WAYLAND_DISPLAY")),
                false => no_window(cause),
            }
        })
    }

    /// Shows `player` in a window until the user closes it.
    pub fn show(self, player: Player) -> Result<()> {
        let mut app = App {
            player,
            surface: None,
            title: String::new(),
            pointer: PhysicalPosition::default(),
            last_frame: None,
            result: Ok(()),
        };
        self.0.run_app(&mut app).context("the window has lost its display")?;
        app.result
    }
}

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

/// Whether winit chooses Wayland, where there is a choice.
fn is_wayland() -> bool {
    is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET")
}

/// Finds the faults for which winit would panic, or give advice that is meant for programmers.
#[cfg(all(unix, not(target_vendor = "apple")))]
fn check_desktop() -> Result<()> {
    let fault = if !is_wayland() && !is_set("DISPLAY") {
        "there is no display, as neither WAYLAND_DISPLAY nor DISPLAY is set"
    } else if !is_wayland() && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
        "libxkbcommon-x11 is missing; install it (libxkbcommon-x11-0 on Debian and Ubuntu)"
    } else if xkbcommon_dl::xkbcommon_option().is_none() {
        "libxkbcommon is missing; install it (libxkbcommon0 on Debian and Ubuntu)"
    } else {
        return Ok(());
    };
    Err(no_window(fault))
}

fn no_window(cause: &str) -> anyhow::Error {
    anyhow!(
        "cannot open a window: {}. For an animation instead, run `maze solve FILE -o x.gif`",
        cause.trim_end_matches('.')
    )
}

struct App {
    player: Player,
    surface: Option<Surface<Rc<Window>, Rc<Window>>>,
    title: String,
    pointer: PhysicalPosition<f64>,
    /// When the last frame began, unless the picture has been still since.
    last_frame: Option<Instant>,
    result: Result<()>,
}

impl App {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let attributes = Window::default_attributes()
            .with_title("maze view")
            .with_inner_size(LogicalSize::new(900, 720));
        let window = Rc::new(events.create_window(attributes)?);
        let context = Context::new(Rc::clone(&window)).map_err(cannot_draw)?;
        self.surface = Some(Surface::new(&context, window).map_err(cannot_draw)?);
        Ok(())
    }

    fn handle(&mut self, events: &ActiveEventLoop, event: WindowEvent) -> Result<()> {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested => self.draw(events)?,
            WindowEvent::Resized(_) => self.request_redraw(),
            WindowEvent::CursorMoved { position, .. } => self.pointer = position,
            WindowEvent::MouseInput {
                state: ElementState::Pressed,
                button: MouseButton::Left,
                ..
            } => self.obey(Command::Toggle(self.pointer.x as u32, self.pointer.y as u32))?,
            // Synthetic presses are keys that were already down when the window got the focus.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.state.is_pressed() =>
            {
                match event.logical_key.as_ref() {
                    Key::Named(NamedKey::Escape) | Key::Character("q" | "Q") => events.exit(),
                    key => command(key).map_or(Ok(()), |command| self.obey(command))?,
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        self.request_redraw();
        self.player.obey(command)
    }

    fn request_redraw(&self) {
        if let Some(surface) = &self.surface {
            surface.window().request_redraw();
        }
    }

    fn draw(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let Some(surface) = &mut self.surface else { return Ok(()) };
        let window = Rc::clone(surface.window());
        let now = Instant::now();
        self.player.tick(self.last_frame.map_or(Duration::ZERO, |last| now - last))?;
        self.last_frame = self.player.is_moving().then_some(now);
        // A still picture takes no processor time.
        let next_frame = self.last_frame.map(|last| ControlFlow::WaitUntil(last + FRAME_TIME));
        events.set_control_flow(next_frame.unwrap_or(ControlFlow::Wait));
        let size = window.inner_size();
        if let Some((width, height)) = NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height))
        {
            surface.resize(width, height).map_err(cannot_draw)?;
            let mut pixels = surface.buffer_mut().map_err(cannot_draw)?;
            self.player.draw(&mut pixels, size.width)?;
            window.pre_present_notify();
            pixels.present().map_err(cannot_draw)?;
        }
        let title = format!("maze view: {}", self.player.status());
        if title != self.title {
            window.set_title(&title);
            self.title = title;
        }
        Ok(())
    }

    fn stop_on_error(&mut self, events: &ActiveEventLoop, result: Result<()>) {
        if result.is_err() {
            self.result = result;
            events.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let result = self.open(events);
        self.stop_on_error(events, result);
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        if matches!(cause, StartCause::ResumeTimeReached { .. }) {
            // Wayland withholds the redraw while the window is hidden, and a past deadline would spin.
            events.set_control_flow(ControlFlow::Wait);
            self.request_redraw();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if !events.exiting() {
            let result = self.handle(events, event);
            self.stop_on_error(events, result);
        }
    }
}

fn command(key: Key<&str>) -> Option<Command> {
    Some(match key {
        Key::Named(NamedKey::Space) | Key::Character("p" | "P") => Command::Pause,
        Key::Named(NamedKey::ArrowRight) | Key::Character(".") => Command::Step,
        Key::Named(NamedKey::ArrowUp) | Key::Character("+" | "=") => Command::Faster,
        Key::Named(NamedKey::ArrowDown) | Key::Character("-") => Command::Slower,
        Key::Named(NamedKey::Enter) => Command::Finish,
        Key::Named(NamedKey::Tab) | Key::Character("s" | "S") => Command::NextSolver,
        Key::Character("r" | "R") => Command::Replay,
        Key::Character("n" | "N") => Command::NewMaze,
        _ => return None,
    })
}

/// The error holds handles that cannot cross threads, so only its words are kept.
fn cannot_draw(error: SoftBufferError) -> anyhow::Error {
    anyhow!("cannot draw in the window: {error}")
}
