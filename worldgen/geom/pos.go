// Package geom holds the block grid's value types. Coordinates are Java ints,
// so their arithmetic wraps at 32 bits.
package geom

import (
	"cmp"
	"fmt"
	"math"
)

// Pos is the position of a block.
type Pos struct{ X, Y, Z int32 }

// Add returns p moved by the offset o.
func (p Pos) Add(o Pos) Pos { return Pos{p.X + o.X, p.Y + o.Y, p.Z + o.Z} }

// Sub returns the offset from o to p.
func (p Pos) Sub(o Pos) Pos { return Pos{p.X - o.X, p.Y - o.Y, p.Z - o.Z} }

// Offset returns p moved along each axis.
func (p Pos) Offset(x, y, z int32) Pos { return Pos{p.X + x, p.Y + y, p.Z + z} }

// Up returns the position n blocks above p.
func (p Pos) Up(n int32) Pos { return Pos{p.X, p.Y + n, p.Z} }

// Down returns the position n blocks below p.
func (p Pos) Down(n int32) Pos { return Pos{p.X, p.Y - n, p.Z} }

// AtY returns the position in p's column at height y.
func (p Pos) AtY(y int32) Pos { return Pos{p.X, y, p.Z} }

// Along returns p's coordinate on an axis.
func (p Pos) Along(a Axis) int32 { return [...]int32{p.X, p.Y, p.Z}[a] }

// With returns p with its coordinate on an axis replaced.
func (p Pos) With(a Axis, coordinate int32) Pos {
	switch a {
	case X:
		p.X = coordinate
	case Y:
		p.Y = coordinate
	default:
		p.Z = coordinate
	}
	return p
}

// Side returns p's neighbour in direction d.
func (p Pos) Side(d Direction) Pos { return p.Add(d.Step()) }

// Toward returns the position n blocks from p in direction d.
func (p Pos) Toward(d Direction, n int32) Pos {
	s := d.Step()
	return Pos{p.X + s.X*n, p.Y + s.Y*n, p.Z + s.Z*n}
}

// Manhattan returns the number of axis-parallel steps between p and o.
func (p Pos) Manhattan(o Pos) int32 {
	d := p.Sub(o)
	return max(d.X, -d.X) + max(d.Y, -d.Y) + max(d.Z, -d.Z)
}

// DistanceSquared subtracts as doubles, as the game does, so it never wraps.
func (p Pos) DistanceSquared(o Pos) float64 {
	x := float64(p.X) - float64(o.X)
	y := float64(p.Y) - float64(o.Y)
	z := float64(p.Z) - float64(o.Z)
	return float64(x*x) + float64(y*y) + float64(z*z)
}

// Chunk returns the chunk that holds p.
func (p Pos) Chunk() ChunkPos { return ChunkPos{p.X >> 4, p.Z >> 4} }

// ColumnIndex returns the place of p's column among the 256 of its chunk: x changes fastest.
func (p Pos) ColumnIndex() int32 { return p.Z&15<<4 | p.X&15 }

// IndexInSection returns p's place among the 16 by 16 by 16 blocks of its section: x
// changes fastest, then z, then y.
func (p Pos) IndexInSection() int32 { return p.Y&15<<8 | p.Z&15<<4 | p.X&15 }

func (p Pos) String() string { return fmt.Sprintf("(%d, %d, %d)", p.X, p.Y, p.Z) }

// ChunkPos is the position of a 16 by 16 column of blocks.
type ChunkPos struct{ X, Z int32 }

// A chunk beyond these has blocks whose coordinates no Java int can hold.
const (
	MinChunk int32 = math.MinInt32 >> 4
	MaxChunk int32 = math.MaxInt32 >> 4
)

// Corner returns the chunk's north-west block at height y.
func (c ChunkPos) Corner(y int32) Pos { return Pos{c.X << 4, y, c.Z << 4} }

// Distance returns how many rings of chunks out from c the other lies.
func (c ChunkPos) Distance(other ChunkPos) int32 {
	x, z := other.X-c.X, other.Z-c.Z
	return max(x, -x, z, -z)
}

// Compare orders chunks by x and then z, which is the order of decoration.
func (c ChunkPos) Compare(other ChunkPos) int {
	return cmp.Or(cmp.Compare(c.X, other.X), cmp.Compare(c.Z, other.Z))
}

func (c ChunkPos) String() string { return fmt.Sprintf("(%d, %d)", c.X, c.Z) }
