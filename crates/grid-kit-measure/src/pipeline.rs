//! From a file to its objects and their table: reading, cleaning, calibrating and measuring.

use std::collections::HashMap;

use grid_kit::{BitGrid, Grid};
use grid_kit_io::{GridFile, Reading, Volume};
use itertools::Itertools;

use crate::error::Error;
use crate::labelling::Adjacency;
use crate::object::Object;
use crate::objects::Objects;
use crate::segmentation::Segmentation;
use crate::spacing::Spacing;
use crate::stack::{Stack, one_below_another};
use crate::step::{Footprint, Step};
use crate::volume::BitVolume;

/// What the values of a label image stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Values {
    /// Each value is one object, even in pieces.
    #[doc(alias = "instances")]
    Labels,
    /// Each value is a kind of object, and each connected piece is one object.
    #[doc(alias = "semantic segmentation")]
    Classes,
}

/// How the objects of a file are found and measured.
///
/// ```
/// use grid_kit_io::{GridFile, Options};
/// use grid_kit_measure::{Pipeline, Values};
///
/// let file = GridFile::from_bytes("1,1,0,1\n0,0,0,0\n2,2,2,0", &Options::default())?;
/// let steps = vec!["min-area=2".parse()?];
/// let pipeline = Pipeline { steps, values: Some(Values::Classes), ..Pipeline::default() };
/// let table = pipeline.measure(&file, &[])?.cells.table;
/// assert!(table.iter().map(|object| (object.value, object.area)).eq([(Some(1), 2.0), (Some(2), 3.0)]));
/// # Ok::<(), grid_kit_measure::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pipeline {
    /// If given, the file is read as a label image. Otherwise its pixels decide, or the answer is an error.
    pub values: Option<Values>,
    /// Applied in order.
    pub steps: Vec<Step>,
    /// For the steps that grow or shrink.
    pub footprint: Footprint,
    /// As for [`Segmentation::apply_all`].
    pub adjacency: Option<Adjacency>,
    /// If given, it takes the place of the file's calibration.
    pub spacing: Option<Spacing>,
}

/// What the steps made of an image, or of a volume, whose slices lie one below another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cleaned {
    /// The cells that were on at first.
    pub before: BitGrid,
    /// Classes are still classes, unless they were split.
    pub after: Segmentation,
    /// How many objects there are, unless this is a mask or its values could be labels or classes.
    pub count: Option<usize>,
}

/// The objects of a file, and their figures.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Measured {
    /// Their cells.
    pub objects: Objects,
    /// A row for each.
    pub table: Vec<Object>,
    /// How many cells were on before the steps.
    pub on: usize,
    /// The size of a cell.
    pub spacing: Spacing,
    /// The unit of that: the file's, `px`, or `as given`.
    pub unit: String,
}

/// The class of each label. It is empty unless the values are classes.
type Classes = HashMap<i64, i64>;

impl Pipeline {
    /// Applies the steps to an image or a volume.
    ///
    /// # Errors
    /// If the file cannot be read so, a step depends on whether its values are labels or classes, or a step does
    /// not suit a volume.
    pub fn clean(&self, file: &GridFile) -> Result<Reading<Cleaned>, Error> {
        let (reading, slices) = Segmentation::read_volume(file, self.values.is_some())?.parts();
        let before = one_below_another(&slices.iter().map(Segmentation::to_mask).collect_vec());
        let doubt = reading.may_be_classes.then(|| self.check_labels(&slices).err()).flatten();
        let is_in_doubt = match doubt {
            Some(error) if self.steps.iter().any(Step::takes_whole_objects) => return Err(error),
            doubt => doubt.is_some(),
        };
        let (mut after, classes) = if slices.count() == 1 {
            self.cleaned_image(slices.into_image()?)
        } else {
            let (stack, classes) = self.cleaned_stack(&slices)?;
            drop(slices);
            (stack.into_segmentation()?, classes)
        };
        let count = (matches!(after, Segmentation::Labels(_)) && !is_in_doubt)
            .then(|| after.objects(self.of_objects()).count());
        if let Segmentation::Labels(labels) = &mut after
            && !classes.is_empty()
            && !self.steps.iter().any(|step| matches!(step, Step::Split(_)))
        {
            labels
                .iter_mut()
                .filter(|label| **label != 0)
                .for_each(|label| *label = classes[label]);
        }
        Ok(reading.map(|()| Cleaned { before, after, count }))
    }

    /// Applies the steps to an image or a volume, and measures its objects, with their values in each of the
    /// `channels` of another image.
    ///
    /// # Errors
    /// If the file cannot be read so, its values could be labels or classes, a step does not suit a volume, the
    /// size of a cell is unusable, or a channel is of another size.
    pub fn measure(
        &self,
        file: &GridFile,
        channels: &[Volume<Grid<f64>>],
    ) -> Result<Reading<Measured>, Error> {
        let spacing = Spacing::of_file(file, self.spacing)?.unwrap_or_default();
        let unit = match self.spacing {
            Some(_) => "as given".into(),
            None => file.calibration().map_or_else(|| "px".into(), |calibration| calibration.unit),
        };
        let (reading, slices) = Segmentation::read_volume(file, self.values.is_some())?.parts();
        let on = slices.iter().map(Segmentation::count_on).sum();
        if reading.may_be_classes {
            self.check_labels(&slices)?;
        }
        let (mut objects, classes) = if slices.count() == 1 {
            let (cells, classes) = self.cleaned_image(slices.into_image()?);
            (cells.objects(self.of_objects()), classes)
        } else {
            let (stack, classes) = self.cleaned_stack(&slices)?;
            (stack.into_objects(self.of_objects())?, classes)
        };
        // The object that is stored as 0 went by the ground's value, so that 0 could be the ground.
        let stored = |label: i64| if label == reading.ground { 0 } else { label };
        let values = objects.labels_in_raster_order().filter(|_| !classes.is_empty());
        let values = values.map(|label| stored(classes[&label])).collect_vec();
        // Steps leave gaps among labels that the user never saw.
        if !reading.is_labels || !classes.is_empty() {
            objects = objects.renumbered();
        }
        let mut table = objects.measure_with_channels::<f64, _>(spacing, channels)?;
        for (index, object) in table.iter_mut().enumerate() {
            object.value = values.get(index).copied();
            object.label = if values.is_empty() { stored(object.label) } else { object.label };
        }
        Ok(reading.map(|()| Measured { objects, table, on, spacing, unit }))
    }

    fn of_objects(&self) -> Adjacency {
        self.adjacency.unwrap_or(Adjacency::Corners)
    }

    fn cleaned_image(&self, cells: Segmentation) -> (Segmentation, Classes) {
        if self.values == Some(Values::Classes) {
            return self.cleaned_classes(&cells.objects(self.of_objects()));
        }
        (cells.apply_all(&self.steps, self.footprint, self.adjacency), Classes::new())
    }

    fn cleaned_stack(&self, slices: &Volume<Segmentation>) -> Result<(Stack, Classes), Error> {
        let labels = || Segmentation::objects_of_slices(slices, self.of_objects());
        let (stack, classes) = match slices.front() {
            Segmentation::Mask(_) => {
                let masks = slices.iter().map(Segmentation::to_mask).collect();
                (Stack::Mask(BitVolume::new(masks)?), Classes::new())
            }
            Segmentation::Labels(_) if self.values == Some(Values::Classes) => {
                let (pieces, classes) = self.pieces(&labels()?);
                (Stack::Objects(pieces), classes)
            }
            Segmentation::Labels(_) => (Stack::Objects(labels()?), Classes::new()),
        };
        Ok((stack.apply_all(&self.steps, self.adjacency)?, classes))
    }

    /// Refuses to take a few values for labels if they are in more pieces than the odd hidden part explains.
    fn check_labels(&self, slices: &Volume<Segmentation>) -> Result<(), Error> {
        if self.values.is_some() {
            return Ok(());
        }
        let objects = Segmentation::objects_of_slices(slices, self.of_objects())?;
        let (values, pieces) = (objects.count(), objects.pieces(Adjacency::Corners).0.count());
        if pieces > values + values / 8 {
            Err(Error::LabelsOrClasses { values, pieces })
        } else {
            Ok(())
        }
    }

    fn pieces(&self, objects: &Objects) -> (Objects, Classes) {
        let (pieces, values) = objects.pieces(self.of_objects());
        (pieces, (1..).zip(values).collect())
    }

    /// Gives each piece of an image a label, and applies the steps to those.
    fn cleaned_classes(&self, objects: &Objects) -> (Segmentation, Classes) {
        let (pieces, mut classes) = self.pieces(objects);
        let mut cells = Segmentation::Labels(pieces.to_labels().unwrap_or_default());
        for &step in &self.steps {
            let whole = matches!(step, Step::Split(_)).then(|| cells.clone());
            cells = cells.apply_all(&[step], self.footprint, self.adjacency);
            if let (Some(Segmentation::Labels(whole)), Segmentation::Labels(parts)) =
                (whole, &cells)
            {
                let pairs = parts.iter().zip(whole.iter()).dedup().filter(|(part, _)| **part != 0);
                classes = pairs.map(|(&part, whole)| (part, classes[whole])).collect();
            }
        }
        (cells, classes)
    }
}
