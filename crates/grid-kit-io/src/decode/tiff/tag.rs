//! The numbers of the tags that are read, and of their values.

pub(super) const NEW_SUBFILE_TYPE: u16 = 254;
pub(super) const SUBFILE_TYPE: u16 = 255;
pub(super) const WIDTH: u16 = 256;
pub(super) const HEIGHT: u16 = 257;
pub(super) const BITS_PER_SAMPLE: u16 = 258;
pub(super) const COMPRESSION: u16 = 259;
pub(super) const PHOTOMETRIC: u16 = 262;
pub(super) const FILL_ORDER: u16 = 266;
pub(super) const DESCRIPTION: u16 = 270;
pub(super) const STRIP_OFFSETS: u16 = 273;
pub(super) const SAMPLES_PER_PIXEL: u16 = 277;
pub(super) const ROWS_PER_STRIP: u16 = 278;
pub(super) const STRIP_BYTE_COUNTS: u16 = 279;
pub(super) const X_RESOLUTION: u16 = 282;
pub(super) const Y_RESOLUTION: u16 = 283;
pub(super) const PLANAR_CONFIGURATION: u16 = 284;
pub(super) const T4_OPTIONS: u16 = 292;
pub(super) const RESOLUTION_UNIT: u16 = 296;
pub(super) const PREDICTOR: u16 = 317;
pub(super) const COLOUR_MAP: u16 = 320;
pub(super) const TILE_WIDTH: u16 = 322;
pub(super) const TILE_HEIGHT: u16 = 323;
pub(super) const TILE_OFFSETS: u16 = 324;
pub(super) const TILE_BYTE_COUNTS: u16 = 325;
pub(super) const SUB_DIRECTORIES: u16 = 330;
pub(super) const EXTRA_SAMPLES: u16 = 338;
pub(super) const SAMPLE_FORMAT: u16 = 339;
pub(super) const JPEG_TABLES: u16 = 347;
pub(super) const SUBSAMPLING: u16 = 530;
pub(super) const IMAGE_DEPTH: u16 = 32997;
pub(super) const TILE_DEPTH: u16 = 32998;
pub(super) const PIXEL_SCALE: u16 = 33550;
pub(super) const TIEPOINTS: u16 = 33922;
pub(super) const TRANSFORMATION: u16 = 34264;
pub(super) const GEO_KEYS: u16 = 34735;
pub(super) const GEO_NUMBERS: u16 = 34736;
pub(super) const GEO_TEXT: u16 = 34737;
pub(super) const GDAL_NO_DATA: u16 = 42113;

// The values of `PHOTOMETRIC`.
pub(super) const WHITE_IS_ZERO: usize = 0;
pub(super) const BLACK_IS_ZERO: usize = 1;
pub(super) const RGB: usize = 2;
pub(super) const PALETTE: usize = 3;
pub(super) const TRANSPARENCY_MASK: usize = 4;
pub(super) const YCBCR: usize = 6;

// The values of `COMPRESSION`.
pub(super) const PLAIN: usize = 1;
pub(super) const HUFFMAN: usize = 2;
pub(super) const GROUP_3: usize = 3;
pub(super) const GROUP_4: usize = 4;
pub(super) const LZW: usize = 5;
pub(super) const JPEG: usize = 7;
pub(super) const DEFLATE: usize = 8;
pub(super) const PACK_BITS: usize = 32773;
pub(super) const OLD_DEFLATE: usize = 32946;
pub(super) const ZSTANDARD: usize = 50000;
