//! Labelling, morphology and distances, a cell at a time.

use super::{Cell, Flat, around};

/// The label of each open cell's region, and each region's area. With `WALLS`, walls form regions too.
pub(crate) fn labels<const N: usize, const WALLS: bool>(
    Flat { cells, rows, cols }: Flat<'_>,
) -> (Vec<u32>, Vec<u32>) {
    let (mut labels, mut areas, mut stack) =
        (vec![0; cells.len()], Vec::new(), Vec::with_capacity(64));
    for (first, &value) in cells.iter().enumerate() {
        if !WALLS && value == 0 || labels[first] != 0 {
            continue;
        }
        let (label, mut area) = (areas.len() as u32 + 1, 0);
        labels[first] = label;
        stack.push(((first / cols) as u32, (first % cols) as u32));
        while let Some((row, col)) = stack.pop() {
            area += 1;
            around::<N>(
                (rows, cols),
                (row as usize, col as usize),
                #[inline(always)]
                |row, col, at| {
                    if cells[at] == value && labels[at] == 0 {
                        labels[at] = label;
                        stack.push((row as u32, col as u32));
                    }
                },
            );
        }
        areas.push(area);
    }
    (labels, areas)
}

/// Each region's perimeter and the far corner of its box.
pub(crate) fn facts(map: Flat<'_>) -> Vec<(usize, Cell)> {
    let (labels, areas) = labels::<4, false>(map);
    let mut facts = vec![(0, (0, 0)); areas.len()];
    for (row, line) in labels.chunks_exact(map.cols).enumerate() {
        for (col, &label) in line.iter().enumerate().filter(|(_, label)| **label != 0) {
            let (perimeter, corner) = &mut facts[label as usize - 1];
            let left = col > 0 && line[col - 1] != 0;
            let above = row > 0 && labels[(row - 1) * map.cols + col] != 0;
            *perimeter += 4 - 2 * (usize::from(left) + usize::from(above));
            *corner = (row, corner.1.max(col));
        }
    }
    facts
}

/// The number of islands, by a union-find with path halving.
pub(crate) fn islands(Flat { cells, rows, cols }: Flat<'_>) -> usize {
    let (mut parents, mut count) = ((0..cells.len() as u32).collect::<Vec<_>>(), 0);
    for row in 0..rows {
        for at in (row * cols..(row + 1) * cols).filter(|&at| cells[at] != 0) {
            count += 1;
            count -= usize::from(
                at > row * cols && cells[at - 1] != 0 && union(&mut parents, at, at - 1),
            );
            count -=
                usize::from(row > 0 && cells[at - cols] != 0 && union(&mut parents, at, at - cols));
        }
    }
    count
}

/// Whether the two were apart.
#[inline]
pub(super) fn union(parents: &mut [u32], a: usize, b: usize) -> bool {
    let [a, b] = [a, b].map(|mut at| {
        while parents[at] as usize != at {
            parents[at] = parents[parents[at] as usize];
            at = parents[at] as usize;
        }
        at
    });
    parents[a.max(b)] = a.min(b) as u32;
    a != b
}

/// Joins each cell with those of the 3 x 3 square round it, a row and then a column at a time.
#[inline(always)]
pub(crate) fn square(Flat { cells, cols, .. }: Flat<'_>, join: impl Fn(u8, u8) -> u8) -> Vec<u8> {
    let join_into = |to: &mut [u8], from: &[u8]| {
        to.iter_mut().zip(from).for_each(|(to, &from)| *to = join(*to, from));
    };
    let mut across = cells.to_vec();
    for (to, from) in across.chunks_exact_mut(cols).zip(cells.chunks_exact(cols)) {
        join_into(&mut to[1..], from);
        join_into(to, &from[1..]);
    }
    let mut joined = across.clone();
    join_into(&mut joined[cols..], &across);
    join_into(&mut joined, &across[cols..]);
    joined
}

/// Where a unit of 2 x 2 stands.
pub(crate) fn fits(Flat { cells, cols, .. }: Flat<'_>) -> Vec<u8> {
    let mut fits = vec![0; cells.len()];
    let pairs = cells.chunks_exact(cols).zip(cells[cols..].chunks_exact(cols));
    for (fits, (top, bottom)) in fits.chunks_exact_mut(cols).zip(pairs) {
        for (fits, ([a, b], [c, d])) in
            fits.iter_mut().zip(top.array_windows().zip(bottom.array_windows()))
        {
            *fits = a & b & c & d;
        }
    }
    fits
}

/// Far enough to stand for no wall at all.
const FAR: u32 = 1 << 30;

/// Each cell's distance to the nearest wall of its column.
fn down_columns(Flat { cells, rows, cols }: Flat<'_>) -> Vec<u32> {
    let mut far: Vec<u32> = cells.iter().map(|&cell| if cell == 0 { 0 } else { FAR }).collect();
    for row in 1..rows {
        let (above, here) = far[(row - 1) * cols..].split_at_mut(cols);
        here.iter_mut().zip(above).for_each(|(here, above)| *here = (*above + 1).min(*here));
    }
    for row in (1..rows).rev() {
        let (here, below) = far[(row - 1) * cols..].split_at_mut(cols);
        here.iter_mut().zip(below).for_each(|(here, below)| *here = (*below + 1).min(*here));
    }
    far
}

/// Each cell's distance to a wall, with four moves.
pub(crate) fn manhattan_transform(map: Flat<'_>) -> Vec<u32> {
    let mut far = down_columns(map);
    for line in far.chunks_exact_mut(map.cols) {
        let relax = |last: u32, here: &mut u32| {
            *here = (last + 1).min(*here);
            *here
        };
        line.iter_mut().fold(FAR, relax);
        line.iter_mut().rev().fold(FAR, relax);
    }
    far
}

/// Each cell's distance to a wall, by Felzenszwalb and Huttenlocher's lower envelope of parabolas.
#[expect(clippy::cast_precision_loss, reason = "columns are far below 2^53")]
pub(crate) fn euclidean_transform(map: Flat<'_>) -> Vec<f32> {
    let (mut distances, mut envelope) =
        (Vec::with_capacity(map.cells.len()), Vec::with_capacity(map.cols));
    for line in down_columns(map).chunks_exact(map.cols) {
        envelope.clear();
        for (col, &down) in line.iter().enumerate().filter(|(_, down)| **down < FAR) {
            let (col, height) = (col as f64, f64::from(down).powi(2));
            let mut start = f64::MIN;
            while let Some(&(last, last_height, last_start)) = envelope.last() {
                start = (height - last_height + col * col - last * last) / (2.0 * (col - last));
                if start > last_start {
                    break;
                }
                envelope.pop();
            }
            envelope.push((col, height, start));
        }
        let mut rest = envelope.as_slice();
        distances.extend((0..map.cols).map(|col| {
            while rest.len() > 1 && rest[1].2 < col as f64 {
                rest = &rest[1..];
            }
            let squared = |&(at, height, _): &(f64, f64, f64)| (col as f64 - at).powi(2) + height;
            rest.first().map_or(f64::INFINITY, squared).sqrt() as f32
        }));
    }
    distances
}

/// The map inside a frame of walls, and the length of its rows.
pub(crate) fn framed(Flat { cells, rows, cols }: Flat<'_>) -> (Vec<u8>, usize) {
    let mut framed = vec![0; (rows + 2) * (cols + 2)];
    for (to, from) in framed[cols + 3..].chunks_exact_mut(cols + 2).zip(cells.chunks_exact(cols)) {
        to[..cols].copy_from_slice(from);
    }
    (framed, cols + 2)
}

/// Guo and Hall's thinning, which looks again only at cells beside one that went. The answer is framed.
pub(crate) fn thinned(map: Flat<'_>) -> Vec<u8> {
    let (mut cells, down) = framed(map);
    let ring = |at: usize| {
        [
            at - down,
            at - down + 1,
            at + 1,
            at + down + 1,
            at + down,
            at + down - 1,
            at - 1,
            at - down - 1,
        ]
    };
    let open: Vec<usize> = (0..cells.len()).filter(|&at| cells[at] != 0).collect();
    let mut looks = [open.clone(), open];
    let (mut gone, mut turn) = (Vec::new(), 0);
    while looks.iter().any(|looks| !looks.is_empty()) {
        gone.extend(looks[turn].drain(..).filter(|&at| {
            let [n, ne, e, se, s, sw, w, nw] = ring(at).map(|next| cells[next]);
            let ends = (!n & (ne | e)) + (!e & (se | s)) + (!s & (sw | w)) + (!w & (nw | n));
            let pairs = ((nw | n) + (ne | e) + (se | s) + (sw | w))
                .min((n | ne) + (e | se) + (s | sw) + (w | nw));
            let stays = if turn == 0 { (s | sw | !nw) & w } else { (n | ne | !se) & e };
            ends == 1 && (2..=3).contains(&pairs) && stays == 0
        }));
        gone.retain(|&at| std::mem::take(&mut cells[at]) != 0);
        for next in gone.drain(..).flat_map(ring).filter(|&next| cells[next] != 0) {
            looks[0].push(next);
            looks[1].push(next);
        }
        turn ^= 1;
    }
    cells
}

/// The turning points of each ring round the 4-connected regions, by crack following.
pub(crate) fn outlines(map: Flat<'_>) -> Vec<Vec<Cell>> {
    const WALKED: u8 = 2;
    let (mut cells, down) = framed(map);
    // East, south, west and north: the step, and from a corner to the cell ahead on the right.
    let steps = [1, down as isize, -1, -(down as isize)];
    let on_right = [0, -1, -1 - down as isize, -(down as isize)];
    let (mut rings, mut points) = (Vec::new(), Vec::new());
    for start in down..cells.len() {
        if cells[start] != 1 || cells[start - down] != 0 {
            continue;
        }
        let (mut corner, mut heading) = (start, 0);
        while points.is_empty() || (corner, heading) != (start, 0) {
            if heading == 0 {
                cells[corner] = WALKED;
            }
            corner = corner.wrapping_add_signed(steps[heading]);
            let is_open =
                |heading: usize| cells[corner.wrapping_add_signed(on_right[heading % 4])] != 0;
            let turn = if is_open(heading) { 3 * usize::from(is_open(heading + 3)) } else { 1 };
            if turn > 0 {
                heading = (heading + turn) % 4;
                points.push((corner / down - 1, corner % down - 1));
            }
        }
        rings.push(points.clone());
        points.clear();
    }
    rings
}
