//! All that an analysis depends on besides the moves.

use std::collections::BTreeMap;
use std::fmt;

use engine_adapters::Protocol;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Budget;

/// An engine, its settings and its budget, in terms that are the same on every machine: no paths.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    /// The engine's name and version.
    pub engine: String,
    /// The protocol spoken to it; `None` for the built-in engine.
    pub protocol: Option<Protocol>,
    /// The options that were changed.
    pub options: BTreeMap<String, String>,
    /// A digest of each file that it reads, such as its network, by option.
    pub files: BTreeMap<String, String>,
    /// A digest of its answers to fixed probes.
    pub behaviour: String,
    /// Whether it is cleared before every search.
    pub isolate_searches: bool,
    /// The mean nodes for a position.
    pub nodes: u64,
    /// The version of the method that spends them.
    pub analysis_version: u32,
}

impl Profile {
    /// Eight hexadecimal digits that come from the profile's content.
    pub fn id(&self) -> String {
        blake3::hash(&serde_json::to_vec(self).expect("a profile is plain data")).to_hex()[..8].to_owned()
    }

    /// The budget.
    pub fn budget(&self) -> Budget {
        Budget::new(self.nodes)
    }

    /// The most telling way in which `found` is not this profile, if it is not.
    pub fn difference(&self, found: &Self) -> Option<String> {
        let spoken = |protocol: Option<Protocol>| protocol.map_or("none", Protocol::name).to_owned();
        type Aspect<'a> = &'a dyn Fn(&Profile) -> String;
        let aspects: [(&str, Aspect); 7] = [
            ("the engine is", &|profile| profile.engine.clone()),
            ("the protocol is", &|profile| spoken(profile.protocol)),
            ("the options are", &|profile| listed(&profile.options)),
            ("the digests of the engine's network and other files are", &|profile| listed(&profile.files)),
            ("--isolate-searches is", &|profile| if profile.isolate_searches { "on" } else { "off" }.to_owned()),
            ("xqrank's analysis version is", &|profile| profile.analysis_version.to_string()),
            ("the budget is", &|profile| format!("{} nodes", profile.nodes)),
        ];
        let differing = aspects.into_iter().find(|(_, aspect)| aspect(self) != aspect(found));
        let named = differing.map(|(what, aspect)| format!("{what} {} instead of {}", aspect(found), aspect(self)));
        named.or_else(|| {
            (self != found).then(|| "the engine has the same name but answers the fixed probes differently".to_owned())
        })
    }
}

fn listed(values: &BTreeMap<String, String>) -> String {
    if values.is_empty() {
        "none".to_owned()
    } else {
        values.iter().map(|(name, value)| format!("{name}={value}")).join(", ")
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.engine)?;
        if let Some(protocol) = self.protocol {
            write!(f, " over {protocol}")?;
        }
        for values in [&self.options, &self.files].into_iter().filter(|values| !values.is_empty()) {
            write!(f, ", {}", listed(values))?;
        }
        write!(f, ", {} nodes{}", self.nodes, if self.isolate_searches { ", isolated searches" } else { "" })
    }
}
