//! ImageJ's value calibration: the function from a stored number to what it measures.
#![cfg_attr(not(feature = "tiff"), allow(dead_code, reason = "only a TIFF has one"))]

use crate::error::{Error, Result};

#[derive(Clone)]
pub(crate) struct Values {
    /// ImageJ's number for the function, from `ij.measure.Calibration`.
    pub(crate) function: usize,
    pub(crate) coefficients: Vec<f64>,
    /// Added first: ImageJ holds signed numbers as unsigned ones.
    pub(crate) shift: f64,
    /// Results below 0 become 0.
    pub(crate) is_clipped: bool,
}

impl Values {
    pub(crate) const NONE: usize = 20;
    pub(crate) const OPTICAL_DENSITY: usize = 21;

    /// Each number stands for itself, whatever colour it is shown in.
    pub(crate) fn as_stored() -> Self {
        Self { function: 0, coefficients: vec![0.0, 1.0], shift: 0.0, is_clipped: false }
    }

    /// The function, with the formulas of `ij.measure.CurveFitter`. `is_white_zero` turns an optical density round.
    pub(crate) fn function(&self, is_white_zero: bool) -> Result<impl Fn(f64) -> f64> {
        let function: Box<dyn Fn(f64) -> f64> = match (self.function, &self.coefficients[..]) {
            (kind @ 0..=3, all) if all.len() >= kind + 2 => {
                let terms = all[..kind + 2].to_vec();
                Box::new(move |x| terms.iter().rfold(0.0, |sum, term| sum * x + term))
            }
            (4, &[a, b, ..]) => Box::new(move |x| a * (b * x).exp()),
            (5, &[a, b, ..]) => Box::new(move |x| a * x.powf(b)),
            (7, &[a, b, c, d, ..]) => Box::new(move |x| d + (a - d) / (1.0 + (x / c).powf(b))),
            (11, &[a, b, c, ..]) => Box::new(move |x| a * (-b * x).exp() + c),
            (13, &[a, b, c, ..]) => Box::new(move |x| a * (1.0 - (-b * x).exp()) + c),
            (Self::OPTICAL_DENSITY, _) => Box::new(move |x| {
                let light = if is_white_zero { 255.0 - x } else { x };
                (255.0 / if light == 0.0 { 0.5 } else { light }).log10()
            }),
            (other, _) => {
                let name = match other {
                    6 | 9 => "a logarithm",
                    8 => "a gamma variate",
                    10 => "NIH Image's Rodbard",
                    12 => "a Gaussian",
                    _ => "unknown or incomplete",
                };
                return Err(Error::unsupported(format!(
                    "ImageJ's value calibration is {name} (cf={other}); convert the image to 32 bits in ImageJ, which applies it"
                )));
            }
        };
        let Self { shift, is_clipped, .. } = *self;
        Ok(move |stored: f64| match function(stored + shift) {
            below if is_clipped && below < 0.0 => 0.0,
            value => value,
        })
    }
}
