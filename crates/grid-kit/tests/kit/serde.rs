use grid_kit::Connectivity::Eight;
use grid_kit::{BitGrid, Dir, Grid, Moves, Neighbourhood, Pos, Shape};
use proptest::prelude::*;
use rstest::rstest;
use serde_json::{from_str, to_string};

use crate::oracle::{mask, masks};

/// Users' files hold exactly this, so it must go on reading.
#[test]
fn the_stored_forms() {
    let values = (
        Grid::from([[1, 2]]),
        mask("#.......#/.#......."),
        Shape::new(3, 4).unwrap(),
        Pos::new(5, 6),
        Dir::NorthEast,
        Eight.wrapped(),
    );
    let json = concat!(
        r#"[{"rows":1,"cols":2,"cells":[1,2]},{"rows":2,"cols":9,"bytes":[1,1,2,0]},{"rows":3,"cols":4},"#,
        r#"{"row":5,"col":6},"NorthEast",{"connectivity":"Eight","edges":"Wrapped"}]"#
    );
    assert_eq!(to_string(&values).unwrap(), json);
    assert_eq!(
        from_str::<(Grid<u8>, BitGrid, Shape, Pos, Dir, Neighbourhood)>(json).unwrap(),
        values
    );
}

#[test]
fn the_rule_on_corners_is_stored() {
    let around = Neighbourhood::from(Moves::EightNoCornerCutting);
    let json = r#"{"connectivity":"EightNoCornerCutting","edges":"Clipped"}"#;
    assert_eq!(to_string(&around).unwrap(), json);
    assert_eq!(from_str::<Neighbourhood>(json).unwrap(), around);
}

#[rstest]
#[case(from_str::<Grid<u8>>(r#"{"rows":2,"cols":2,"cells":[1]}"#).err(), "expected 4 values, found 1")]
#[case(from_str::<Shape>(r#"{"rows":99999,"cols":99999}"#).err(), "past the limit")]
#[case(from_str::<BitGrid>(r#"{"rows":99999,"cols":99999,"bytes":[]}"#).err(), "past the limit")]
#[case(from_str::<BitGrid>(r#"{"rows":3,"cols":9,"bytes":[0]}"#).err(), "expected 6 values, found 1")]
#[case(from_str::<BitGrid>(r#"{"rows":1,"cols":2,"bytes":[4]}"#).err(), "a bit is set past the last column")]
fn a_wrong_shape_is_refused(#[case] error: Option<serde_json::Error>, #[case] cause: &str) {
    assert!(error.unwrap().to_string().contains(cause));
}

proptest! {
    #[test]
    fn masks_go_there_and_back(mask in masks(4)) {
        prop_assert_eq!(from_str::<BitGrid>(&to_string(&mask).unwrap()).unwrap(), mask);
    }
}
