package carver

import (
	"math"

	"hzsh/worldgen/jmath"
	"hzsh/worldgen/random"
)

// longest is the number of steps that the longest tunnel has.
const longest = 112

const pi = float32(math.Pi)

type vector struct{ x, y, z float64 }

// A blob is an ellipsoid that a path cuts out.
type blob struct {
	vector
	radius, height float64 // half its width, and half its height
	remaining      float64 // steps of its path
}

// A path is a row of blobs, and the two tunnels that it may end in.
type path struct {
	blobs    []blob
	branches []*path
	start    Start // zero in a branch

	// leeway is how far the path may stray from a chunk, beyond the steps that it has
	// left, before the game gives it up for that chunk.
	leeway float64
	floor  float64   // of a cave: where its blobs are cut off, from -1 to 1
	ledges []float32 // of a canyon: how narrow it is at each height

	west, east, north, south float64 // around its blobs and those of its branches
}

func newPath(thickness float32) *path {
	inf := math.Inf(1)
	return &path{leeway: float64(thickness + 2 + 16), west: inf, east: -inf, north: inf, south: -inf}
}

func (p *path) add(b blob) {
	p.blobs = append(p.blobs, b)
	p.cover(b.x-b.radius, b.x+b.radius, b.z-b.radius, b.z+b.radius)
}

func (p *path) addBranch(branch *path) {
	p.branches = append(p.branches, branch)
	p.cover(branch.west, branch.east, branch.north, branch.south)
}

func (p *path) cover(west, east, north, south float64) {
	p.west = min(p.west, west)
	p.east = max(p.east, east)
	p.north = min(p.north, north)
	p.south = max(p.south, south)
}

// A worm is the head of a path that is being dug.
type worm struct {
	vector
	yaw, pitch         float32
	yawRate, pitchRate float32
}

// A gait is how a worm turns.
type gait struct {
	keep               float32 // the share of its pitch that is left after a step
	gain               float32 // how strongly the rates turn it
	pitchKeep, yawKeep float32 // the share of each rate that is left
}

func sin(angle float32) float32 { return jmath.TableSin(float64(angle)) }
func cos(angle float32) float32 { return jmath.TableCos(float64(angle)) }

// radiusAt swells toward the middle of a path.
func radiusAt(step, length int32, thickness float32) float64 {
	return 1.5 + float64(float32(sin(pi*float32(step)/float32(length))*thickness))
}

// advance moves one block, and turns.
func (w *worm) advance(r *random.Stream, g gait) {
	level := cos(w.pitch)
	w.x += float64(float32(cos(w.yaw) * level))
	w.y += float64(sin(w.pitch))
	w.z += float64(float32(sin(w.yaw) * level))
	w.pitch = float32(w.pitch*g.keep) + float32(w.pitchRate*g.gain)
	w.yaw += float32(w.yawRate * g.gain)
	w.pitchRate = float32(w.pitchRate*g.pitchKeep) + float32(wobble(r)*2)
	w.yawRate = float32(w.yawRate*g.yawKeep) + float32(wobble(r)*4)
}

func wobble(r *random.Stream) float32 {
	a := r.Float()
	b := r.Float()
	return (a - b) * r.Float()
}

// bulge draws a factor from 1 to 1 + most, which is usually near 1.
func bulge(r *random.Stream, most float32) float32 {
	a := r.Float()
	return float32(a*r.Float()*most) + 1
}
