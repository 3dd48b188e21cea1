package density_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"

	"hzsh/testdata/terraintest"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// The expected values in this file are the model's; see model_test.go.

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// same compares bits, but takes any NaN for any other: CPUs differ in which they make.
func same(a, b float32) bool {
	return math.Float32bits(a) == math.Float32bits(b) || isNaN(a) && isNaN(b)
}

// A trial is some functions, bound both by the model and by a Builder.
type trial struct {
	texts     []string
	terms     []*term
	roots     []density.Root
	pointwise []bool
	program   *density.Program
}

func newModel(in *terraintest.Inventor) *model {
	file := func(registry, id string) string { return in.Pack[terraintest.Path(registry, id)] }
	return &model{file: file, seed: in.Int64(), legacy: in.OneIn(3), noises: map[string]*modelNoise{}}
}

func newTrial(t *testing.T, in *terraintest.Inventor, functions []any) *trial {
	tr := &trial{}
	for _, f := range functions {
		tr.texts = append(tr.texts, terraintest.Text(f))
	}
	m := newModel(in)
	registry, b := in.Pack.Load(t), density.NewBuilder(m.seed, m.legacy)
	for _, text := range tr.texts {
		pointwise, add := in.OneIn(2), b.Add
		if pointwise {
			add = b.AddPointwise
		}
		tr.terms = append(tr.terms, m.root(text))
		tr.roots = append(tr.roots, add(terraintest.MustDecode[density.Function](t, registry, density.Functions, text)))
		tr.pointwise = append(tr.pointwise, pointwise)
	}
	var err error
	tr.program, err = b.Finish()
	must(t, err)
	return tr
}

// A request is for a grid of one function, or for the point at the grid's start.
type request struct {
	root    int
	isPoint bool
	grid    geom.Grid
	runs    []geom.Run // nil for the whole grid
}

// inventRequests keeps to a few grids, so that caches often hold what is asked.
func inventRequests(in *terraintest.Inventor, roots int) (requests []request) {
	far := func() int32 { return terraintest.Pick[int32](in, 0, 0, 0, 0, 1680, -1680, 29_998_080, -29_998_080) }
	origin := geom.Pos{X: far(), Z: far()}
	grids := []geom.Grid{inventGrid(in, origin), inventGrid(in, origin)}
	for range in.Between(2, 6) {
		r := request{root: in.IntN(roots), grid: terraintest.Pick(in, grids...)}
		if in.OneIn(2) {
			if in.OneIn(2) {
				r.runs = inventRuns(in, r.grid)
			}
			requests = append(requests, r)
			continue
		}
		all := positions(r.grid)
		for range in.Between(1, 4) {
			p := terraintest.Pick(in, all[0], terraintest.Pick(in, all...), terraintest.Pick(in, all...), all[0].Offset(1, -1, 2))
			requests = append(requests, request{root: r.root, isPoint: true, grid: geom.BlockGrid(p, geom.Pos{X: 1, Y: 1, Z: 1})})
		}
	}
	return requests
}

func inventGrid(in *terraintest.Inventor, origin geom.Pos) geom.Grid {
	g := geom.BlockGrid(origin, geom.Pos{X: in.Between(1, 4), Y: terraintest.Pick[int32](in, 1, 2, 5, 9, 20), Z: in.Between(1, 3)})
	if !in.OneIn(3) {
		g.Start = origin.Offset(in.Between(-9, 9), in.Between(-20, 9), in.Between(-9, 9))
	}
	if in.OneIn(2) {
		across := terraintest.Pick[int32](in, 4, 4, 2, 3)
		g.Step = geom.Pos{X: across, Y: terraintest.Pick[int32](in, 1, 2, 3, 4, 8), Z: terraintest.Pick(in, across, across, 1, 5)}
	}
	return g
}

func inventRuns(in *terraintest.Inventor, g geom.Grid) []geom.Run {
	runs := []geom.Run{}
	for _, column := range g.AppendColumns(nil) {
		for from := column.From; from < column.To; {
			to := in.Between(from+1, column.To)
			if in.OneIn(2) {
				runs = append(runs, column.Part(from, to))
			}
			from = to
		}
	}
	return runs
}

// modelBudget leaves out the few graphs whose nested cells multiply the work.
const modelBudget = 30_000

// answers returns the model's answers, for as many requests as its budget allows.
func (tr *trial) answers(requests []request, caches bool) (answers [][]float32) {
	c := &modelContext{budget: modelBudget}
	if caches {
		c.caches = map[string]*modelCache{}
	}
	for _, r := range requests {
		var answer []float32
		if r.isPoint {
			answer = []float32{c.point(tr.terms[r.root], r.grid.Start)}
		} else {
			answer = c.volume(tr.terms[r.root], r.grid)
		}
		if c.budget < 0 {
			break
		}
		answers = append(answers, answer)
	}
	return answers
}

func (tr *trial) compare(t *testing.T, c *density.Context, mode density.Mode, requests []request, answers [][]float32) {
	meter := world.NewMeter(t.Context(), 0)
	c.Reset(meter, mode)
	for n, want := range answers {
		r := requests[n]
		root, runs := tr.roots[r.root], r.grid.AppendColumns(nil)
		var got []float32
		switch {
		case r.isPoint:
			got = []float32{c.Point(root, r.grid.Start)}
		case r.runs == nil:
			got = c.Volume(root, r.grid, nil)
		default:
			runs = r.runs
			got = c.VolumeOver(root, r.grid, runs, nil)
		}
		must(t, meter.Err())
		for _, run := range runs {
			for i := run.From; i < run.To; i++ {
				if !same(got[i], want[i]) {
					t.Fatalf("mode %d, at %v: got %v, want %v\n%s", mode, positions(r.grid)[i], got[i], want[i], tr.describe(requests[:n+1]))
				}
			}
		}
	}
}

func (tr *trial) describe(requests []request) (text string) {
	for i, function := range tr.texts {
		text += fmt.Sprintf("root %d: %s\n", i, function)
	}
	for _, r := range requests {
		text += fmt.Sprintf("%+v\n", r)
	}
	return text
}

// checkPromises holds Stable and OneWay against answers that came through the caches.
func (tr *trial) checkPromises(t *testing.T, requests []request, answers [][]float32) {
	alone := &modelContext{budget: modelBudget}
	for n, answer := range answers {
		r := requests[n]
		root := tr.roots[r.root]
		if r.isPoint && !(tr.pointwise[r.root] && root.Stable()) || !r.isPoint && !root.OneWay() {
			continue
		}
		for i, p := range positions(r.grid) {
			if want := alone.point(tr.terms[r.root], p); alone.budget >= 0 && !same(answer[i], want) {
				t.Fatalf("at %v: got %v, and %v as a lone point\n%s", p, answer[i], want, tr.describe(requests[:n+1]))
			}
		}
	}
}

// A tally counts requests, so that a test cannot pass because the model gave up.
type tally struct{ asked, answered int }

func (n *tally) check(t *testing.T) {
	t.Logf("the model answered %d of %d requests", n.answered, n.asked)
	if n.answered < n.asked*9/10 {
		t.Error("want nine in ten answered")
	}
}

// run makes the requests in every mode. One context serves them all, so Reset must leave nothing behind.
func (tr *trial) run(t *testing.T, requests []request, n *tally) {
	c, answers := tr.program.NewContext(), tr.answers(requests, true)
	tr.compare(t, c, density.Plain, requests, answers)
	tr.compare(t, c, density.Careful, requests, answers)
	tr.compare(t, c, density.Lone, requests, tr.answers(requests, false))
	tr.checkPromises(t, requests, answers)
	n.asked += len(requests)
	n.answered += len(answers)

	requests = slices.DeleteFunc(requests, func(r request) bool { return r.isPoint && !tr.pointwise[r.root] })
	tr.compare(t, c, density.InChunk, requests, tr.answers(requests, true))
}

func TestInventedGraphs(t *testing.T) {
	var n tally
	terraintest.Cases(t, 1000, func(in *terraintest.Inventor) {
		var functions []any
		for range in.Between(1, 3) {
			functions = append(functions, in.Function(int(in.Between(1, 4))))
		}
		newTrial(t, in, functions).run(t, inventRequests(in, len(functions)), &n)
	})
	n.check(t)
}

// crowdedRequests lie so close together that each may find what another left in a cache.
func crowdedRequests(in *terraintest.Inventor, roots int) (requests []request) {
	between := func(lo, hi int32) geom.Pos {
		return geom.Pos{X: in.Between(lo, hi), Y: in.Between(lo, hi), Z: in.Between(lo, hi)}
	}
	grids := []geom.Grid{geom.BlockGrid(geom.Pos{}, between(2, 2)), geom.BlockGrid(between(0, 1), between(1, 2))}
	points := []geom.Pos{{}, between(0, 1), between(0, 2)}
	for range 24 {
		r := request{root: terraintest.Pick(in, roots-1, in.IntN(roots), in.IntN(2)), isPoint: !in.OneIn(3), grid: terraintest.Pick(in, grids...)}
		if r.isPoint {
			r.grid = geom.BlockGrid(terraintest.Pick(in, points...), between(1, 1))
		} else if in.OneIn(2) {
			r.runs = inventRuns(in, r.grid)
		}
		requests = append(requests, r)
	}
	return requests
}

// This is about what caches are asked, and in which order.
func TestInventedTangles(t *testing.T) {
	var n tally
	terraintest.Cases(t, 400, func(in *terraintest.Inventor) {
		functions := in.Tangle(int(in.Between(1, 4)))
		newTrial(t, in, functions).run(t, crowdedRequests(in, len(functions)), &n)
	})
	n.check(t)
}

// Bounds show only where min or max drops a side that is NaN. So each function is given
// a NaN that its bounds do not know of, and is set against limits all along the line.
func TestInventedBounds(t *testing.T) {
	// The root of a gradient from -1 to 0 can be nothing but 0, as far as bounds go.
	hiddenNaN := terraintest.Object{"type": "sqrt", "input": terraintest.Gradient("y", 1000, 1001, -1, 0)}
	var n tally
	terraintest.Cases(t, 600, func(in *terraintest.Inventor) {
		f := in.Pack.Add(datapack.Densities, "test:bounded", terraintest.Text(terraintest.Join("add", in.Function(int(in.Between(0, 2))), hiddenNaN)))
		bounds := newModel(in).root(strconv.Quote(f)).bounds
		limits := []float32{-1e6, 0, 1e6}
		for _, end := range []float32{bounds.lo, bounds.hi} {
			if max(end, -end) < 1e6 {
				limits = append(limits, math.Nextafter32(end, -infinity), end, math.Nextafter32(end, infinity))
			}
		}
		var functions []any
		var requests []request
		for _, limit := range limits {
			for _, kind := range []string{"min", "max"} {
				requests = append(requests, request{root: len(functions), isPoint: true, grid: geom.BlockGrid(geom.Pos{}, geom.Pos{X: 1, Y: 1, Z: 1})})
				functions = append(functions, terraintest.Join(kind, f, limit))
			}
		}
		newTrial(t, in, functions).run(t, requests, &n)
	})
	n.check(t)
}
