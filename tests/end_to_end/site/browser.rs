//! Headless Chromium, driven over its debugging pipe.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

const PATIENCE: Duration = Duration::from_secs(60);
const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                     --disable-component-update --disable-sync --remote-debugging-pipe";

pub struct Browser {
    process: Child,
    messages: Receiver<Value>,
    session: Option<Value>,
    last_id: u64,
    /// Console output, exceptions, dialogs and requests for anything but a local file.
    pub complaints: Vec<String>,
    _profile: tempfile::TempDir,
}

impl Browser {
    /// Starts `$XQRANK_CHROMIUM`, or else `chromium`.
    pub fn start() -> Self {
        let profile = tempfile::tempdir().unwrap();
        let mut command = Command::new("sh");
        // Chromium takes commands on descriptor 3 and answers on 4.
        command.args(["-c", r#"exec "${XQRANK_CHROMIUM:-chromium}" "$@" 3<&0 4>&1 </dev/null >/dev/null"#, "sh"]);
        command.args(FLAGS.split_whitespace()).arg(format!("--user-data-dir={}", profile.path().display()));
        // SAFETY: `geteuid` has no preconditions.
        if unsafe { libc::geteuid() } == 0 {
            command.arg("--no-sandbox");
        }
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (sender, messages) = mpsc::channel();
        let answers = BufReader::new(process.stdout.take().unwrap()).split(0).map_while(Result::ok);
        std::thread::spawn(move || {
            answers.map(|bytes| serde_json::from_slice(&bytes).unwrap()).try_for_each(|value| sender.send(value))
        });

        let mut browser = Self { process, messages, session: None, last_id: 0, complaints: vec![], _profile: profile };
        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attached = browser.call("Target.attachToTarget", json!({"targetId": target["targetId"], "flatten": true}));
        browser.session = Some(attached["sessionId"].clone());
        for domain in ["Runtime", "Log", "Network", "Page"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.resize(1280);
        browser
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        let mut request = json!({"id": self.last_id, "method": method, "params": params});
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        self.process.stdin.as_mut().unwrap().write_all(format!("{request}\0").as_bytes()).expect("Chromium runs");
        loop {
            let message = self.messages.recv_timeout(PATIENCE).expect("Chromium is installed and answers");
            let url = message["params"]["request"]["url"].as_str().unwrap_or_default();
            match message["method"].as_str() {
                None if message["id"] == self.last_id => return message["result"].clone(),
                Some("Network.requestWillBeSent") if url.starts_with("file:") || url.starts_with("data:") => {}
                Some(
                    "Network.requestWillBeSent"
                    | "Runtime.consoleAPICalled"
                    | "Runtime.exceptionThrown"
                    | "Log.entryAdded"
                    | "Page.javascriptDialogOpening",
                ) => self.complaints.push(message.to_string()),
                _ => {}
            }
        }
    }

    /// Anything under 500 pixels is a phone with a touch screen.
    pub fn resize(&mut self, width: u32) {
        let metrics = json!({"width": width, "height": 850, "deviceScaleFactor": 1, "mobile": width < 500});
        self.call("Emulation.setDeviceMetricsOverride", metrics);
        self.call("Emulation.setTouchEmulationEnabled", json!({"enabled": width < 500}));
    }

    /// Loads a file afresh. `rest` is the address's query and fragment.
    pub fn open(&mut self, file: &Path, rest: &str) {
        self.call("Page.navigate", json!({"url": "about:blank"}));
        self.until("location.href === 'about:blank'");
        self.call("Page.navigate", json!({"url": format!("file://{}{rest}", file.display())}));
        self.until("!!document.querySelector('.banner')");
    }

    pub fn evaluate(&mut self, expression: &str) -> Value {
        self.call("Runtime.evaluate", json!({"expression": expression, "returnByValue": true}))["result"]["value"]
            .clone()
    }

    /// Waits until an expression is true.
    #[track_caller]
    pub fn until(&mut self, expression: &str) {
        let start = Instant::now();
        while self.evaluate(expression) != true {
            let overdue = start.elapsed() > PATIENCE / 3;
            assert!(
                !overdue,
                "never {expression}\n{}\n{:?}",
                self.evaluate("document.body.innerText"),
                self.complaints
            );
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    fn texts_of(selector: &str) -> String {
        format!("[...document.querySelectorAll({})].map((element) => element.textContent)", json!(selector))
    }

    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        serde_json::from_value(self.evaluate(&Self::texts_of(selector))).unwrap()
    }

    /// Waits until the elements that match have exactly these texts.
    #[track_caller]
    pub fn shows(&mut self, selector: &str, texts: &[impl serde::Serialize]) {
        self.until(&format!("JSON.stringify({}) === JSON.stringify({})", Self::texts_of(selector), json!(texts)));
    }

    /// The point of an element that is `across` of the way from its left edge, once it is on the screen.
    #[track_caller]
    fn point(&mut self, selector: &str, across: f64) -> Value {
        let element = format!("document.querySelector({})", json!(selector));
        self.until(&format!("!!{element}"));
        self.evaluate(&format!(
            "{{ {element}.scrollIntoView({{block: 'center'}}); const box = {element}.getBoundingClientRect();
                ({{x: box.left + box.width * {across}, y: box.top + box.height / 2}}) }}"
        ))
    }

    #[track_caller]
    pub fn click(&mut self, selector: &str) {
        let point = self.point(selector, 0.5);
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": point["x"], "y": point["y"], "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    /// Draws a finger across an element, between two shares of its width.
    pub fn touch(&mut self, selector: &str, from: f64, to: f64) {
        let [from, to] = [from, to].map(|across| self.point(selector, across));
        for (kind, points) in [("touchStart", json!([from])), ("touchMove", json!([to])), ("touchEnd", json!([]))] {
            self.call("Input.dispatchTouchEvent", json!({"type": kind, "touchPoints": points}));
        }
    }

    pub fn press(&mut self, key: &str) {
        for kind in ["keyDown", "keyUp"] {
            self.call("Input.dispatchKeyEvent", json!({"type": kind, "key": key}));
        }
    }

    /// Types over what a field holds.
    pub fn type_into(&mut self, selector: &str, text: &str) {
        self.click(selector);
        self.evaluate("document.activeElement.select()");
        self.call("Input.insertText", json!({"text": text}));
    }

    pub fn choose(&mut self, selector: &str, value: &str) {
        let (menu, value) = (format!("document.querySelector({})", json!(selector)), json!(value));
        self.evaluate(&format!("{menu}.value = {value}; {menu}.dispatchEvent(new Event('change'))"));
    }
}

impl Drop for Browser {
    /// Chromium leaves, with all its processes, when its pipe closes.
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        let _ = self.process.wait();
    }
}
