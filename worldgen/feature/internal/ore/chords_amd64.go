package ore

import "hzsh/worldgen/world"

// chordKernel is addChords in AVX2. It tests no bounds: each ball must lie within the cells.
//
//go:noescape
func chordKernel(cells *world.Cells, balls []ball) (sure bool)
