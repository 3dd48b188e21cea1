package density_test

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/resource"
)

// The model is a second evaluator, for tests to compare with. It was written from
// the specification, without a look at the first. It reads JSON by itself, expands
// every reference into a tree, takes no shortcut and spares no memory.
//
// This file prepares the tree. The other model_*_test.go files give it values.

type model struct {
	file   func(registry, id string) string
	seed   int64
	legacy bool
	noises map[string]*modelNoise
}

// fields are the members of a JSON object.
type fields map[string]any

func (f fields) text(key string) string { s, _ := f[key].(string); return s }
func (f fields) list(key string) []any  { l, _ := f[key].([]any); return l }
func (f fields) f32(key string) float32 { return float32(parse(f[key], 32)) }
func (f fields) f64(key string) float64 { return parse(f[key], 64) }
func (f fields) int(key string) int32   { return int32(parse(f[key], 64)) }

func (f fields) axis() geom.Axis {
	return map[string]geom.Axis{"x": geom.X, "y": geom.Y, "z": geom.Z}[f.text("axis")]
}

// fill gives a value to each of the keys that has none.
func (f fields) fill(value any, keys ...string) {
	for _, key := range keys {
		if f[key] == nil {
			f[key] = value
		}
	}
}

func parse(number any, bits int) float64 {
	value, err := strconv.ParseFloat(string(number.(json.Number)), bits)
	if err != nil {
		panic(err)
	}
	return value
}

func parseJSON(text string) (value any) {
	d := json.NewDecoder(strings.NewReader(text))
	d.UseNumber()
	if err := d.Decode(&value); err != nil {
		panic(err)
	}
	return value
}

var allAxes = []geom.Axis{geom.X, geom.Y, geom.Z}

type axisSet map[geom.Axis]bool

// A term is a node of the tree.
type term struct {
	fields
	kind     string
	children []*term // in the order of their fields
	spelling string  // the same for terms that are written alike
	axes     axisSet
	bounds   span

	curve  *curve
	noise  *modelNoise
	sample func(geom.Pos) float32 // of old_blended_noise and end_outer_islands
}

// A curve is a spline, or a number if it has no points.
type curve struct {
	number      float32
	coordinate  int // among the children of its term
	locations   []float32
	derivatives []float32
	values      []*curve
}

func (t *term) isLiteral() bool { return t.kind == "constant" }

func childKeys(kind string) []string {
	switch kind {
	case "constant", "blend_alpha", "blend_offset", "beardifier", "end_outer_islands", "shift", "shift_a", "shift_b",
		"old_blended_noise", "gradient", "distance_to_point", "spline":
		return nil
	case "noise":
		return []string{"shift_x", "shift_y", "shift_z"}
	case "floor", "round", "ceil", "truncate":
		return []string{"input", "multiple"}
	case "add", "sub", "mul", "div", "min", "max":
		return []string{"left", "right"}
	case "pow":
		return []string{"base", "exponent"}
	case "lerp":
		return []string{"alpha", "first", "second"}
	case "range_choice":
		return []string{"input", "when_in_range", "when_out_of_range"}
	case "find_top_surface":
		return []string{"upper_bound", "density"}
	}
	return []string{"input"}
}

// root prepares a function that is asked from outside.
func (m *model) root(text string) *term {
	return sliced(m.prepare(parseJSON(text)), everyAxis())
}

func everyAxis() axisSet { return axisSet{geom.X: true, geom.Y: true, geom.Z: true} }

func (m *model) prepare(value any) *term {
	switch value := value.(type) {
	case string:
		t := m.prepare(parseJSON(m.file(datapack.Densities, value)))
		t.spelling = resource.Qualify(value)
		return t
	case json.Number:
		return m.prepare(map[string]any{"type": "constant", "value": value})
	}
	t := &term{fields: value.(map[string]any)}
	t.kind = resource.Short(t.text("type"))
	switch t.kind {
	case "noise":
		t.fill(json.Number("0"), childKeys(t.kind)...)
	case "floor", "round", "ceil", "truncate":
		t.fill(json.Number("1"), "multiple")
	}
	// In the spelling, each child stands as its own spelling.
	for _, key := range childKeys(t.kind) {
		t.fields[key] = t.adopt(m.prepare(t.fields[key]))
	}
	for i, f := range t.list("functions") {
		t.list("functions")[i] = t.adopt(m.prepare(f))
	}
	if t.kind == "spline" {
		t.curve = m.prepareCurve(t, t.fields["spline"])
	}
	t.spelling = fmt.Sprint(t.fields)
	m.seedTerm(t)
	t.axes = axesOf(t)
	parent := t.axes
	if t.kind == "cache" {
		parent = everyAxis()
	}
	for i, child := range t.children {
		t.children[i] = sliced(child, parent)
	}
	t.bounds = boundsOf(t)
	return t
}

func (t *term) adopt(child *term) (spelling string) {
	t.children = append(t.children, child)
	return child.spelling
}

func (m *model) prepareCurve(t *term, value any) *curve {
	object, ok := value.(map[string]any)
	if !ok {
		return &curve{number: float32(parse(value, 32))}
	}
	c := &curve{coordinate: len(t.children)}
	object["coordinate"] = t.adopt(m.prepare(object["coordinate"]))
	for _, point := range fields(object).list("points") {
		point := fields(point.(map[string]any))
		c.locations = append(c.locations, point.f32("location"))
		c.derivatives = append(c.derivatives, point.f32("derivative"))
		c.values = append(c.values, m.prepareCurve(t, point["value"]))
	}
	return c
}

func axesOf(t *term) axisSet {
	axes := axisSet{}
	switch t.kind {
	case "gradient":
		axes[t.axis()] = true
	case "noise":
		axes = axisSet{geom.X: t.f64("xz_scale") != 0, geom.Y: t.f64("y_scale") != 0, geom.Z: t.f64("xz_scale") != 0}
	case "shift_a", "shift_b", "end_outer_islands", "blend_alpha", "blend_offset":
		axes = axisSet{geom.X: true, geom.Z: true}
	case "shift", "old_blended_noise", "distance_to_point", "beardifier":
		axes = everyAxis()
	}
	for _, child := range t.children {
		for _, axis := range allAxes {
			axes[axis] = axes[axis] || child.axes[axis]
		}
	}
	switch t.kind {
	case "slice":
		axes[t.axis()] = false
	case "find_top_surface":
		axes[geom.Y] = false
	}
	return axes
}

// sliced wraps a term in a slice at 0 for each axis of its parent that it lacks.
func sliced(t *term, parent axisSet) *term {
	if t.isLiteral() || t.kind == "gradient" {
		return t
	}
	for i, axis := range allAxes {
		if parent[axis] && !t.axes[axis] {
			t = &term{
				kind: "slice", fields: fields{"axis": "xyz"[i : i+1], "coordinate": json.Number("0")},
				children: []*term{t}, spelling: t.spelling, axes: t.axes, bounds: t.bounds,
			}
		}
	}
	return t
}

var (
	infinity   = float32(math.Inf(1))
	notANumber = float32(math.NaN())
)

// via64 applies a float64 function, and rounds the result.
func via64(f func(float64) float64, a float32) float32 { return float32(f(float64(a))) }

func isNaN(a float32) bool { return math.IsNaN(float64(a)) }

func mix(t, p, q float32) float32 { return p + float32(t*(q-p)) }

func held(a, lo, hi float32) float32 {
	if a < lo {
		return lo
	}
	return min(a, hi)
}
