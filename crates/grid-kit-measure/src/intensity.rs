//! The values of another image under each object.

use std::borrow::Borrow;

use grid_kit::Grid;

use crate::error::Error;
use crate::object::{Intensity, Object};
use crate::objects::Objects;
use crate::spacing::Spacing;

impl Objects {
    /// As [`measure`](Self::measure), with the values under each object of an `image` of the same size, given
    /// slice by slice.
    ///
    /// # Errors
    /// If the image is of another size.
    pub fn measure_with<T: Copy + Into<f64>>(
        &self,
        spacing: Spacing,
        image: impl IntoIterator<Item: Borrow<Grid<T>>>,
    ) -> Result<Vec<Object>, Error> {
        self.measure_with_channels(spacing, [image])
    }

    /// The same for any number of channels. One gives each object an [`intensity`](Object::intensity), and
    /// several give it [`channels`](Object::channels).
    ///
    /// # Errors
    /// If a channel is of another size.
    pub fn measure_with_channels<T: Copy + Into<f64>, C: IntoIterator<Item: Borrow<Grid<T>>>>(
        &self,
        spacing: Spacing,
        channels: impl IntoIterator<Item = C>,
    ) -> Result<Vec<Object>, Error> {
        let channels = channels.into_iter().map(|channel| self.intensities(channel));
        let channels = channels.collect::<Result<Vec<_>, _>>()?;
        let mut objects = self.measure(spacing);
        for (index, object) in objects.iter_mut().enumerate() {
            match &channels[..] {
                [only] => object.intensity = Some(only[index]),
                all => object.channels = all.iter().map(|channel| channel[index]).collect(),
            }
        }
        Ok(objects)
    }

    fn intensities<T: Copy + Into<f64>>(
        &self,
        image: impl IntoIterator<Item: Borrow<Grid<T>>>,
    ) -> Result<Vec<Intensity>, Error> {
        let mut all = vec![(0.0, 0_u32, f64::INFINITY, f64::NEG_INFINITY); self.count()];
        let (mut slices, mut found) = (self.by_slice(), 0);
        for slice in image {
            let grid: &Grid<T> = slice.borrow();
            if grid.shape() != self.shape {
                return Err(Error::WrongShape { found: grid.shape(), expected: self.shape });
            }
            for run in slices.next().unwrap_or_default() {
                let (mut sum, mut count, mut min, mut max) = all[run.object as usize];
                let values = &grid.row(run.row as usize - found * grid.rows())[run.cols()];
                for value in
                    values.iter().map(|&value| value.into()).filter(|value: &f64| !value.is_nan())
                {
                    (sum, count) = (sum + value, count + 1);
                    min = if value < min { value } else { min };
                    max = if value > max { value } else { max };
                }
                all[run.object as usize] = (sum, count, min, max);
            }
            found += 1;
        }
        if found != self.slices {
            return Err(Error::WrongSlices { found, expected: self.slices });
        }
        let intensity = |(sum, count, min, max): (f64, u32, f64, f64)| match count {
            0 => Intensity { mean: f64::NAN, min: f64::NAN, max: f64::NAN },
            _ => Intensity { mean: sum / f64::from(count), min, max },
        };
        Ok(all.into_iter().map(intensity).collect())
    }
}
