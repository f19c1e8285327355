//! What an engine announces in its handshake, and the options that we then set.

use std::collections::BTreeMap;

use super::search::Heard;
use crate::{EngineError, Protocol};

/// Settings that analysis cannot be repeated without. Names are in [`folded`] form.
const REQUIRED: [(&str, &str); 8] = [
    ("ucivariant", "xiangqi"),
    ("threads", "1"),
    ("ponder", "false"),
    ("ownbook", "false"),
    ("usebook", "false"),
    ("randomness", "none"),
    ("ucilimitstrength", "false"),
    ("usemillisec", "true"),
];

/// Settings for an unbiased view of both sides, which the user may override.
const PREFERRED: [(&str, &str); 4] =
    [("contempt", "0"), ("analysiscontempt", "off"), ("ucianalysemode", "true"), ("multipv", "1")];

const HASH_NAMES: [&str; 2] = ["hash", "hashsize"];

/// A name without the case, spaces and underscores that vary between an engine's protocols.
pub fn folded(name: &str) -> String {
    name.replace([' ', '_'], "").to_ascii_lowercase()
}

/// An option that the engine has.
#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct Announced {
    pub name: String,
    pub kind: String,
    pub default: String,
    min: Option<i64>,
    max: Option<i64>,
    choices: Vec<String>,
}

impl Announced {
    fn parse(protocol: Protocol, text: &str) -> Option<Self> {
        let text = if protocol == Protocol::Uci { text.strip_prefix("name ")? } else { text };
        let (name, rest) = text.split_once(" type ")?;
        let mut words = rest.split_whitespace().peekable();
        let mut option = Self { name: name.trim().into(), kind: words.next()?.into(), ..Self::default() };
        while let Some(keyword) = words.next() {
            let is_value = |word: &&str| !["default", "min", "max", "var"].contains(word);
            let value = std::iter::from_fn(|| words.next_if(is_value)).collect::<Vec<_>>().join(" ");
            match keyword {
                "default" => option.default = value,
                "min" => option.min = value.parse().ok(),
                "max" => option.max = value.parse().ok(),
                "var" => option.choices.push(value),
                _ => {}
            }
        }
        Some(option)
    }

    fn clamp(&self, number: i64) -> i64 {
        number.max(self.min.unwrap_or(i64::MIN)).min(self.max.unwrap_or(i64::MAX))
    }

    /// The value as the engine spells it. Engines ignore bad values in silence, so we must not.
    fn accept(&self, value: &str) -> Result<String, String> {
        let choose = |choices: &[&str]| {
            let choice = choices.iter().find(|choice| choice.eq_ignore_ascii_case(value));
            choice.map(|&choice| choice.to_owned()).ok_or(format!("{value:?} is not one of {}", choices.join(", ")))
        };
        match self.kind.as_str() {
            _ if value.contains(char::is_control) => Err("the value has a control character".into()),
            "check" => choose(&["true", "false"]),
            "combo" => choose(&self.choices.iter().map(String::as_str).collect::<Vec<_>>()),
            "spin" => match value.parse() {
                Ok(number) if self.clamp(number) == number => Ok(number.to_string()),
                _ => {
                    Err(format!("{value:?} is not a number from {} to {}", self.clamp(i64::MIN), self.clamp(i64::MAX)))
                }
            },
            _ => Ok(value.to_owned()),
        }
    }
}

/// What an engine says about itself.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Handshake {
    pub protocol: Protocol,
    pub name: String,
    options: Vec<Announced>,
}

/// The options to set.
#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct Setup {
    /// The `setoption` lines, but for the one below.
    pub commands: String,
    /// The line that sets the hash size, unless the user chose one.
    pub hash_command: String,
    /// The user's options that change something.
    pub custom: BTreeMap<String, String>,
}

impl Setup {
    /// Every line to send.
    pub fn all_commands(&self) -> String {
        format!("{}{}", self.commands, self.hash_command)
    }
}

impl Handshake {
    pub fn new(protocol: Protocol) -> Self {
        Self { protocol, name: String::new(), options: Vec::new() }
    }

    /// Takes in one line.
    pub fn hear(&mut self, line: &str) -> Heard {
        match line.split_once(' ') {
            None if line.strip_suffix("ok") == Some(self.protocol.name()) => return Heard::End,
            Some(("id", rest)) => {
                if let Some(("name" | "version", value)) = rest.split_once(' ') {
                    self.name = format!("{} {value}", self.name).trim().to_owned();
                }
            }
            Some(("option", rest)) => self.options.extend(Announced::parse(self.protocol, rest)),
            _ => return Heard::Remark,
        }
        Heard::Progress
    }

    /// The announced option of this name, however it is spelled.
    pub fn option(&self, name: &str) -> Option<&Announced> {
        self.options.iter().find(|option| folded(&option.name) == folded(name))
    }

    /// The command that clears the engine's state. UCCI engines that lack `newgame` are UCI engines at heart.
    pub fn clear_command(&self) -> &'static str {
        match self.protocol {
            Protocol::Ucci if self.option("newgame").is_some() => "setoption newgame\n",
            _ => "ucinewgame\n",
        }
    }

    /// Whether the engine lists its variants and xiangqi is not among them.
    pub fn lacks_xiangqi(&self) -> bool {
        self.option("UCI_Variant").is_some_and(|variant| variant.accept("xiangqi").is_err())
    }

    /// Our settings, as far as the engine announces them, overlaid with the user's.
    pub fn setup(&self, user: &BTreeMap<String, String>, hash_mib: u32) -> Result<Setup, EngineError> {
        let mut values: Vec<(&Announced, String)> = Vec::new();
        for (name, value) in REQUIRED.into_iter().chain(PREFERRED) {
            values.extend(self.option(name).and_then(|option| Some((option, option.accept(value).ok()?))));
        }
        for option in HASH_NAMES.into_iter().filter_map(|name| self.option(name)) {
            values.push((option, option.clamp(hash_mib.into()).to_string()));
        }
        let mut setup = Setup::default();
        for (name, value) in user {
            let refuse = |problem| EngineError::Option { name: name.clone(), problem };
            let option = self.option(name).ok_or_else(|| refuse(self.list_options()))?;
            let value = option.accept(value).map_err(refuse)?;
            let ours = values.iter().position(|(known, _)| *known == option);
            let usual = ours.map_or(&option.default, |index| &values[index].1);
            if *usual == value {
                continue;
            }
            if REQUIRED.iter().any(|(required, _)| *required == folded(name)) {
                return Err(refuse(format!("it must be {usual}, or the analysis could not be repeated")));
            }
            setup.custom.insert(option.name.clone(), value.clone());
            match ours {
                Some(index) => values[index].1 = value,
                None => values.push((option, value)),
            }
        }
        for (Announced { name, .. }, value) in values {
            let is_our_hash = HASH_NAMES.contains(&folded(name).as_str()) && !setup.custom.contains_key(name);
            let commands = if is_our_hash { &mut setup.hash_command } else { &mut setup.commands };
            *commands += &match self.protocol {
                Protocol::Uci => format!("setoption name {name} value {value}\n"),
                Protocol::Ucci => format!("setoption {name} {value}\n"),
            };
        }
        Ok(setup)
    }

    fn list_options(&self) -> String {
        let names: Vec<_> = self.options.iter().map(|option| option.name.as_str()).collect();
        format!("{} has no such option; it has: {}", self.name, names.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn greeted(protocol: Protocol, lines: &str) -> Handshake {
        let mut handshake = Handshake::new(protocol);
        assert_eq!(lines.lines().map(|line| handshake.hear(line.trim())).last(), Some(Heard::End));
        handshake
    }

    fn uci_setup(user: &[(&str, &str)]) -> Result<Setup, String> {
        let handshake = greeted(
            Protocol::Uci,
            "id name Bot 1
             option name Contempt type spin default 24 min -100 max 100
             option name Analysis Contempt type combo default Both var Both var Off
             option name Threads type spin default 4 min 1 max 512
             option name Sixty Move Rule type check default true
             option name EvalFile type string default
             option name UCI_Variant type combo default chess var chess var xiangqi
             uciok",
        );
        let user = user.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        handshake.setup(&user, 1).map_err(|error| error.to_string())
    }

    #[test]
    fn contempt_is_off_and_only_real_changes_are_custom() {
        let setup = uci_setup(&[("sixty_move_rule", "FALSE"), ("threads", "1")]).unwrap();
        let expected = "setoption name UCI_Variant value xiangqi\nsetoption name Threads value 1\n\
            setoption name Contempt value 0\nsetoption name Analysis Contempt value Off\n\
            setoption name Sixty Move Rule value false\n";
        assert_eq!(setup.commands, expected);
        assert_eq!(setup.custom, [("Sixty Move Rule".into(), "false".into())].into());
    }

    #[test]
    fn bad_options_are_refused_with_the_reason() {
        for (name, value, reason) in [
            ("Threads", "8", "must be 1"),
            ("Contempt", "500", "from -100 to 100"),
            ("Hash", "8", "it has: Contempt, Analysis Contempt"),
            ("EvalFile", "a\nquit", "control character"),
        ] {
            let error = uci_setup(&[(name, value)]).unwrap_err();
            assert!(error.contains(name) && error.contains(reason), "{error}");
        }
    }

    #[test]
    fn a_ucci_book_is_off_and_the_hash_is_in_range() {
        let handshake = greeted(
            Protocol::Ucci,
            "id name Bot\nid version 3.31\noption usebook type check default true
             option hashsize type spin min 16 max 1024 default 16\noption newgame type button\nucciok",
        );
        let commands = handshake.setup(&BTreeMap::new(), 1).unwrap().all_commands();
        assert_eq!(commands, "setoption usebook false\nsetoption hashsize 16\n");
        assert_eq!((handshake.name.as_str(), handshake.clear_command()), ("Bot 3.31", "setoption newgame\n"));
    }
}
