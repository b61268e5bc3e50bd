//! A Moving AI map: `type`, `height`, `width` and `map`, a line each, and then its rows.

use anyhow::Result;
use grid_kit::Shape;

use super::notation::Cursor;
use super::rows::Rows;
use super::sheet::Sheet;
use super::{checked_shape, counted, fault};

/// Ground, ground and swamp.
pub(super) const PASSABLE: &str = ".GS";
/// Out of bounds, out of bounds, trees and water.
pub(super) const BLOCKED: &str = "@OTW";

/// The shape that the header gives and the text of the rows, if `body` is a map.
pub(super) fn header<'a>(text: &'a str, body: &'a str) -> Result<Option<(Shape, &'a str)>> {
    let mut cursor = Cursor::new(text, body);
    let first: Vec<&str> = cursor.line().split_whitespace().take(3).collect();
    let is_map = match first[..] {
        ["type", kind] => kind == "octile" || cursor.rest().starts_with("height"),
        _ => false,
    };
    if !is_map {
        return Ok(None);
    }
    let (mut height, mut width) = (None, None);
    loop {
        let mut before = cursor.clone();
        match (cursor.token("height, width or map")?, height, width) {
            ("height", None, _) => height = Some(cursor.count("height")?.0),
            ("width", _, None) => width = Some(cursor.count("width")?.0),
            ("map", Some(height), Some(width)) => {
                let shape =
                    checked_shape(height, width).map_err(|error| fault(text, body, error))?;
                return Ok(Some((shape, cursor.rest().trim_end())));
            }
            (_, None, _) => return Err(before.expected("height")),
            (_, _, None) => return Err(before.expected("width")),
            _ => return Err(before.expected("map")),
        }
    }
}

pub(super) fn scan<'a>(
    sheet: &Sheet<'a>,
    shape: Shape,
    rows: &mut Rows<'a, impl FnMut(&'a str) -> Result<(), String>>,
) -> Result<()> {
    let (text, mut height) = (sheet.text, 0);
    for line in sheet.lines().map(str::trim).take_while(|_| !sheet.body.is_empty()) {
        height += 1;
        if height > shape.rows() {
            return Err(fault(text, line, format!("a row past the height of {}", shape.rows())));
        }
        let width = line.chars().count();
        if width != shape.cols() {
            let (cells, width) = (counted(width, "cell"), shape.cols());
            return Err(fault(
                text,
                line,
                format!("a row of {cells}; expected the width, {width}"),
            ));
        }
        rows.characters(line)?;
        rows.end(line)?;
    }
    if height < shape.rows() {
        let (end, found) = (&sheet.body[sheet.body.len()..], counted(height, "row"));
        let cause = format!("the map ends after {found}; expected the height, {}", shape.rows());
        return Err(fault(text, end, cause));
    }
    Ok(())
}
