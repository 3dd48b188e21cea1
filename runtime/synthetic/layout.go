package synthetic

import (
	"errors"
	"fmt"
	"slices"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/world"
)

// A Layout says which biome is where. Biomes fill cells of 4 by 4 by 4 blocks,
// and a cell has the biome of its lowest corner. The zero Layout is unset.
type Layout struct {
	pattern pattern
	biomes  []world.Biome
	numbers []int32 // the border's x, the squares' size, or where each upper biome starts
	choose  func(geom.Pos) (world.Biome, error)
}

type pattern string

const (
	single       pattern = "single"
	border       pattern = "border"
	checkerboard pattern = "checkerboard"
	stacked      pattern = "stacked"
	function     pattern = "function"
)

// Single has one biome everywhere.
func Single(b world.Biome) Layout { return Layout{pattern: single, biomes: []world.Biome{b}} }

// Border has one biome west of x, and another from there on.
func Border(west, east world.Biome, x int32) Layout {
	return Layout{pattern: border, biomes: []world.Biome{west, east}, numbers: []int32{x}}
}

// Checkerboard has squares of size blocks, which go through the biomes in turn
// along both x and z.
func Checkerboard(biomes []world.Biome, size int32) (Layout, error) {
	l := Layout{pattern: checkerboard, biomes: slices.Clone(biomes), numbers: []int32{size}}
	return l, l.check()
}

// Stacked has biomes one above another, from the bottom up. Each but the first
// starts at its height in starts.
func Stacked(biomes []world.Biome, starts []int32) (Layout, error) {
	l := Layout{pattern: stacked, biomes: slices.Clone(biomes), numbers: slices.Clone(starts)}
	return l, l.check()
}

// Function asks choose for the biome of each cell, by the block at its lowest
// corner. Terrain with such a layout is Scripted, and has no recipe.
func Function(choose func(geom.Pos) (world.Biome, error)) Layout {
	return Layout{pattern: function, choose: choose}
}

// IsZero reports whether the layout is unset.
func (l Layout) IsZero() bool { return l.pattern == "" }

func (l Layout) orAny() Layout {
	if l.IsZero() {
		return Single(world.AnyBiome)
	}
	return l
}

// check refuses a layout whose biomes and numbers do not fit its pattern. It may come from a file.
func (l Layout) check() error {
	biomes := len(l.biomes)
	numbers := len(l.numbers)
	switch {
	case l.choose != nil:
		return nil
	case biomes == 0:
		return errors.New("got no biomes, want at least one")
	case l.pattern == single && biomes == 1:
		return nil
	case l.pattern == border && biomes == 2 && numbers == 1:
		return nil
	case l.pattern == checkerboard && numbers == 1:
		if size := l.numbers[0]; size < 4 || size%4 != 0 {
			return fmt.Errorf("got size %d, want a positive multiple of 4", size)
		}
		return nil
	case l.pattern == stacked:
		if numbers != biomes-1 {
			return fmt.Errorf("got the heights %v, want one for each biome but the first: %d", l.numbers, biomes-1)
		}
		if !slices.IsSorted(l.numbers) {
			return fmt.Errorf("got heights %v, want them from the bottom up", l.numbers)
		}
		return nil
	}
	return fmt.Errorf("got a %q layout of %d biomes, which hzsh does not make", l.pattern, biomes)
}

// repeats reports whether every chunk has the same biomes.
func (l Layout) repeats() bool { return l.pattern == single || l.pattern == stacked }

// at returns the biome of a cell.
func (l Layout) at(cell geom.Pos) (world.Biome, error) {
	corner := cell.CellCorner()
	i := 0
	switch l.pattern {
	case function:
		return l.choose(corner)
	case border:
		if corner.X >= l.numbers[0] {
			i = 1
		}
	case checkerboard:
		square := jmath.FloorDiv(corner.X, l.numbers[0]) + jmath.FloorDiv(corner.Z, l.numbers[0])
		i = int(jmath.FloorMod(square, int32(len(l.biomes))))
	case stacked:
		for i < len(l.numbers) && corner.Y >= l.numbers[i] {
			i++
		}
	}
	return l.biomes[i], nil
}

// apply gives a chunk its biomes.
func (l Layout) apply(c *world.Chunk, pos geom.ChunkPos) (err error) {
	if l.pattern == single {
		c.FillBiome(l.biomes[0])
		return nil
	}
	c.SetBiomes(func(cell geom.Pos) (b world.Biome) {
		if err == nil {
			b, err = l.at(pos.FirstCell().Add(cell))
		}
		return b
	})
	return err
}
