//! One meaning for each colour, shared by curves, handles, sliders and equation terms.

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// The true prior, a and b.
    Prior,
    /// The Gaussian bound and γ.
    Bound,
    /// The data, the likelihood and the noise.
    Data,
    /// Anything shown for comparison.
    Compare,
    /// Axes and their text.
    Axis,
    /// The background.
    Background,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Theme {
    #[default]
    Light,
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
    Dark,
}

impl Theme {
    /// Every ink has 5:1 contrast on its background. There are four because a fifth could not be told
    /// apart under the common colour-vision deficiencies.
    pub fn rgb(self, role: Role) -> [u8; 3] {
        let (light, dark): (u32, u32) = match role {
            Role::Prior => (0x1a1a1a, 0xf2f2f2),
            Role::Bound => (0xb84a00, 0xff9440),
            Role::Data => (0x0b57d0, 0x56b4e9),
            Role::Compare => (0x6e6e6e, 0x8f8f8f),
            Role::Axis => (0x5c5c5c, 0xababab),
            Role::Background => (0xffffff, 0x121212),
        };
        let [_, rgb @ ..] = if self == Self::Light { light } else { dark }.to_be_bytes();
        rgb
    }

    pub fn hex(self, role: Role) -> String {
        let [red, green, blue] = self.rgb(role);
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}
