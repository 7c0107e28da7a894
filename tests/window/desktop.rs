//! A private X server with a window manager and a fresh home folder, and Petri running on it.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use petri::{Seed, Snapshot};
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};
use x11rb::rust_connection::RustConnection;

/// Ends the process when it is dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Polls until there is an answer. The limit is only there to turn a hang into a failure.
#[track_caller]
pub fn eventually<T>(what: &str, mut answer: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(answer) = answer() {
            return answer;
        }
        assert!(
            began.elapsed() < Duration::from_secs(60),
            "gave up waiting for {what}"
        );
        sleep(Duration::from_millis(50));
    }
}

pub fn pause(milliseconds: u64) {
    sleep(Duration::from_millis(milliseconds));
}

pub struct Desktop {
    pub petri: Option<Process>,
    window: String,
    /// The window manager, then the server.
    servers: Vec<Process>,
    display: String,
    home: tempfile::TempDir,
    /// With this off, Petri can find no file dialog.
    pub has_dialogs: bool,
}

impl Desktop {
    pub fn new() -> Self {
        Self::with_screen("1400x900x24")
    }

    pub fn with_screen(screen: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-screen", "0", screen])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Process(server.spawn().expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        let home = tempfile::tempdir().unwrap();
        let mut desktop = Self {
            petri: None,
            window: String::new(),
            servers: vec![server],
            display: format!(":{number}"),
            home,
            has_dialogs: true,
        };
        let manager = desktop
            .command("openbox")
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .expect("openbox is installed");
        desktop.servers.insert(0, Process(manager));
        eventually("the window manager", || {
            desktop.try_xdotool("get_num_desktops")
        });
        desktop
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap())
            .env("HOME", self.home.path())
            .env("DISPLAY", &self.display);
        // With no portal to be found, rfd turns to zenity.
        command
            .env(
                "DBUS_SESSION_BUS_ADDRESS",
                format!("unix:path={}", self.path("no-bus").display()),
            )
            .env("NO_AT_BRIDGE", "1")
            .env("LANG", "C.UTF-8");
        command.current_dir(self.home.path());
        command
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn try_xdotool(&self, arguments: &str) -> Option<String> {
        let ended = self
            .command("xdotool")
            .args(arguments.replace("WINDOW", &self.window).split(' '))
            .output()
            .expect("xdotool is installed");
        ended
            .status
            .success()
            .then(|| String::from_utf8_lossy(&ended.stdout).into_owned())
    }

    /// WINDOW stands for Petri's window.
    pub fn xdotool(&self, arguments: &str) -> String {
        self.try_xdotool(arguments)
            .unwrap_or_else(|| panic!("xdotool {arguments} failed"))
    }

    pub fn connect(&self) -> RustConnection {
        x11rb::connect(Some(&self.display)).unwrap().0
    }

    pub fn set_layout(&self, layout: &str) {
        // The keyboard that xdotool presses takes its layout from the server's on first use.
        self.xdotool("key shift");
        let status = self.command("setxkbmap").arg(layout).status();
        assert!(status.expect("setxkbmap is installed").success());
        pause(300);
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    /// Each field of the JSON comes after a comma.
    pub fn set_settings(&self, fields: &str) {
        std::fs::create_dir_all(self.path(".config/petri")).unwrap();
        self.write(
            ".config/petri/settings.json",
            &format!(r#"{{"version": 1{fields}}}"#),
        );
    }

    /// A square of the window, as it is on the screen.
    pub fn pixels(&self, (x, y): (i16, i16), side: u16) -> Vec<u8> {
        let (connection, window) = (self.connect(), self.window.parse().unwrap());
        let image = connection.get_image(ImageFormat::Z_PIXMAP, window, x, y, side, side, !0);
        image.unwrap().reply().unwrap().data
    }

    pub fn size(&self) -> (u16, u16) {
        let (connection, window) = (self.connect(), self.window.parse().unwrap());
        let geometry = connection.get_geometry(window).unwrap().reply().unwrap();
        (geometry.width, geometry.height)
    }

    #[track_caller]
    pub fn wait_for_title(&self, title: &str) {
        eventually(title, || {
            (self.xdotool("getwindowname WINDOW").trim() == title).then_some(())
        });
    }

    pub fn has_dialog(&self) -> bool {
        self.try_xdotool("search --onlyvisible --class zenity")
            .is_some()
    }

    /// As a task bar does, with no other event for the window.
    pub fn close(&self) {
        let status = self
            .command("wmctrl")
            .args(["-i", "-c", &self.window])
            .status();
        assert!(status.expect("wmctrl is installed").success());
    }

    pub fn signal(&self, name: &str) {
        let id = self.petri.as_ref().unwrap().0.id();
        let kill = format!("kill -{name} {id}");
        assert!(
            self.command("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
    }

    /// A file of Petri's under /proc.
    pub fn process_file(&self, name: &str) -> String {
        let id = self.petri.as_ref().unwrap().0.id();
        std::fs::read_to_string(format!("/proc/{id}/{name}")).unwrap()
    }

    /// Waits for two seconds in which Petri takes at most 1% of a processor.
    #[track_caller]
    pub fn wait_for_rest(&self) {
        let hundredths = || -> u64 {
            let status = self.process_file("stat");
            let user_and_system = status.split(' ').skip(13).take(2);
            user_and_system
                .map(|time| time.parse::<u64>().unwrap())
                .sum()
        };
        eventually("Petri to rest", || {
            let before = hundredths();
            pause(2000);
            (hundredths() - before <= 2).then_some(())
        });
    }

    pub fn activate(&self, search: &str) -> String {
        let id = eventually(search, || {
            Some(
                self.try_xdotool(&format!("search --onlyvisible {search}"))?
                    .lines()
                    .last()?
                    .to_owned(),
            )
        });
        eventually("the focus", || {
            self.try_xdotool(&format!("windowactivate {id} getactivewindow"))
                .filter(|active| active.trim() == id)
        });
        id
    }

    pub fn launch(&mut self, file: Option<&str>) {
        let mut petri = self.command(env!("CARGO_BIN_EXE_petri"));
        if !self.has_dialogs {
            petri.env("PATH", self.home.path());
        }
        self.petri = Some(Process(
            petri
                .args(file)
                .stderr(std::fs::File::create(self.path("stderr.log")).unwrap())
                .spawn()
                .unwrap(),
        ));
        self.window = self.activate("--name Petri$");
        pause(1200);
    }

    pub fn kill(&mut self) {
        self.petri = None;
        eventually("the window to go", || {
            self.try_xdotool("search --onlyvisible --name Petri$")
                .is_none()
                .then_some(())
        });
    }

    pub fn wait_for_exit(&mut self) {
        let mut petri = self.petri.take().unwrap();
        let status = eventually("Petri to end", || petri.0.try_wait().unwrap());
        assert!(status.success(), "{}", self.stderr());
    }

    pub fn stderr(&self) -> String {
        std::fs::read_to_string(self.path("stderr.log")).unwrap()
    }

    pub fn keys(&self, keys: &str) {
        self.xdotool(&format!("key --delay 120 {keys}"));
        pause(400);
    }

    pub fn enter(&self, text: &str) {
        let mut typing = self.command("xdotool");
        let status = typing.args(["type", "--delay", "15", text]).status();
        assert!(status.expect("xdotool is installed").success());
        pause(500);
        self.keys("Return");
    }

    pub fn drag(&self, from: (u32, u32), to: (u32, u32)) {
        self.xdotool(&format!(
            "mousemove --window WINDOW {} {} mousedown 1 mousemove --window WINDOW {} {} mouseup 1",
            from.0, from.1, to.0, to.1
        ));
        pause(300);
    }

    /// As a hand clicks: the button is held, and the mouse is still before and after.
    pub fn click(&self, (x, y): (u32, u32)) {
        self.xdotool(&format!(
            "mousemove --window WINDOW {x} {y} sleep 0.2 mousedown 1 sleep 0.08 mouseup 1"
        ));
        pause(400);
    }

    /// The generation on screen. It needs `has_dialogs` off and an American layout.
    pub fn shown(&self) -> Snapshot {
        let name = format!("{}.rle", fastrand::u32(..));
        self.keys("ctrl+e");
        self.enter(&name);
        self.saved(&name)
    }

    /// Presses keys that open the system's dialog, and picks that file in it.
    pub fn choose(&self, keys: &str, name: &str) {
        self.keys(keys);
        self.activate("--class zenity");
        pause(1200);
        self.keys(if keys == "ctrl+o" { "ctrl+l" } else { "ctrl+a" });
        self.enter(self.path(name).to_str().unwrap());
        eventually("the dialog to go", || (!self.has_dialog()).then_some(()));
        self.activate("--name Petri$");
        pause(600);
    }

    pub fn saved(&self, name: &str) -> Snapshot {
        Seed::read(&eventually(name, || std::fs::read(self.path(name)).ok()))
            .unwrap()
            .seed
            .snapshot
    }

    /// The clipboard is held for as long as the returned process lives.
    pub fn copy(&self, text: &str) -> Process {
        let mut xclip = self.command("xclip");
        let xclip = xclip
            .args(["-quiet", "-selection", "clipboard"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let mut xclip = Process(xclip.spawn().expect("xclip is installed"));
        xclip
            .0
            .stdin
            .take()
            .unwrap()
            .write_all(text.as_bytes())
            .unwrap();
        eventually("the clipboard", || {
            (self.pasted("UTF8_STRING") == text).then_some(())
        });
        xclip
    }

    pub fn pasted(&self, target: &str) -> String {
        let ended = self
            .command("xclip")
            .args(["-out", "-selection", "clipboard", "-target", target])
            .output()
            .unwrap();
        String::from_utf8(ended.stdout).unwrap()
    }

    pub fn recovery_files(&self) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.path(".local/share/petri/recovery"))
            .into_iter()
            .flatten()
            .flatten();
        entries
            .map(|entry| entry.path())
            .filter(|path| {
                path.extension()
                    .is_some_and(|extension| extension == "json")
            })
            .collect()
    }
}
