package shape

import (
	"slices"

	"hzsh/worldgen/geom"
)

// Voxels is a set of positions within a box. The zero value is empty and holds
// no position until it is Reset, which reuses its memory.
type Voxels struct {
	box  geom.Box
	size geom.Pos

	// The set is kept once for each sweep of UpdateEdges, in that sweep's order,
	// which then finds the surface 64 positions at a time.
	alongZ, alongY, alongX lines
	ticked                 lines // like alongZ: the leaves that UpdateEdges is done with
}

// Reset empties the set and makes room for the positions in box. It takes about
// half a byte for each, so the caller must bound the box's volume.
func (v *Voxels) Reset(box geom.Box) {
	size := box.Size()
	v.box, v.size = box, size
	v.alongZ.reset(size.X, size.Y, size.Z)
	v.alongY.reset(size.Z, size.X, size.Y)
	v.alongX.reset(size.Y, size.Z, size.X)
	v.ticked.reset(size.X, size.Y, size.Z)
}

// offset returns p relative to the box, and whether it lies inside.
func (v *Voxels) offset(p geom.Pos) (geom.Pos, bool) {
	o := p.Sub(v.box.Min)
	return o, uint32(o.X) < uint32(v.size.X) && uint32(o.Y) < uint32(v.size.Y) && uint32(o.Z) < uint32(v.size.Z)
}

// Add puts p in the set, unless it lies outside the box.
func (v *Voxels) Add(p geom.Pos) {
	if o, inside := v.offset(p); inside {
		v.alongZ.set(o.X, o.Y, o.Z)
		v.alongY.set(o.Z, o.X, o.Y)
		v.alongX.set(o.Y, o.Z, o.X)
	}
}

// Has reports whether p is in the set.
func (v *Voxels) Has(p geom.Pos) bool {
	o, inside := v.offset(p)
	return inside && v.alongZ.has(o.X, o.Y, o.Z)
}

// lines is a grid of bits as parallel lines, laid end to end. Each line has one
// spare bit that is never set, so that no run of bits spans two lines.
type lines struct {
	words    []uint64
	perPlane uint // lines
	perLine  uint // bits, with the spare one
}

func (l *lines) reset(planes, perPlane, length int32) {
	l.perPlane, l.perLine = uint(perPlane), uint(length)+1
	count := int(uint(planes)*l.perPlane*l.perLine/64 + 1)
	l.words = slices.Grow(l.words[:0], count)[:count]
	clear(l.words)
}

func (l *lines) index(plane, line, n int32) uint {
	return (uint(plane)*l.perPlane+uint(line))*l.perLine + uint(n)
}

func (l *lines) set(plane, line, n int32) {
	i := l.index(plane, line, n)
	l.words[i/64] |= 1 << (i % 64)
}

func (l *lines) has(plane, line, n int32) bool {
	i := l.index(plane, line, n)
	return l.words[i/64]>>(i%64)&1 != 0
}
