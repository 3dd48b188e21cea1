package terraintest

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"hzsh/worldgen/datapack"
)

var (
	leafTypes = []string{
		"constant", "gradient", "gradient", "gradient", "gradient", "distance_to_point", "noise", "noise", "noise", "noise",
		"shift", "shift_a", "shift_b",
	}
	rareLeafTypes = []string{"old_blended_noise", "end_outer_islands", "beardifier", "blend_alpha", "blend_offset"}
	branchTypes   = []string{
		"abs", "negate", "sign", "square", "cube", "sqrt", "log", "reciprocal", "half_negative", "quarter_negative", "squeeze",
		"clamp", "blend_density", "floor", "ceil", "round", "truncate", "add", "sub", "mul", "div", "min", "max", "pow", "lerp",
		"range_choice", "interval_select", "spline", "noise", "slice", "find_top_surface", "interpolated", "cache",
	}
	// orderTypes are those that decide what is asked of their children, and when.
	orderTypes = []string{
		"cache", "cache", "cache", "interpolated", "interpolated", "range_choice", "interval_select", "spline", "lerp",
		"slice", "find_top_surface", "add", "mul", "min", "max",
	}
)

// Number returns a number that is often one with a rule of its own.
func (in *Inventor) Number() float32 {
	if in.OneIn(2) {
		return in.Real(-2, 2)
	}
	negativeZero := float32(math.Copysign(0, -1))
	return Pick(in, 0, 0, negativeZero, 1, 1, -1, 0.5, -0.5, 2, -2, 3, -3, 0.1, 7, 1e6, -1e6, 1e-30)
}

// Noise returns the id of a noise.
func (in *Inventor) Noise() string {
	id := Pick(in, "test:a", "test:b", "test:c", "test:a", "test:b", "minecraft:nether/temperature", "minecraft:nether/vegetation")
	if in.Pack[Path(datapack.Noises, id)] == "" {
		in.addNoise(id)
	}
	return id
}

func (in *Inventor) addNoise(id string) {
	count := in.Between(1, 3)
	modifiers := make([]float64, count*in.Between(0, 1))
	for i := range modifiers {
		modifiers[i] = Pick(in, 1, 1, 0.3, 2, 0)
	}
	in.Pack.Add(datapack.Noises, id, Text(Object{
		"base_octave": in.Between(-6, 1-count), "octave_count": count, "amplitude_modifiers": modifiers,
		"base_amplitude": Pick(in, 1, 0.955, 2.5), "normalize": Pick[any](in, true, false, "legacy"),
	}))
}

// Function returns a density function with about so many levels. Its parts may be
// those of earlier functions, by id or written out again.
func (in *Inventor) Function(depth int) any {
	if len(in.functions) > 0 && in.OneIn(4) {
		return Pick(in, in.functions...)
	}
	var f any
	switch {
	case depth > 0 && !in.OneIn(8):
		f = in.branch(depth - 1)
	case in.OneIn(4):
		f = in.Number()
	default:
		f = in.leaf()
	}
	object, _ := f.(Object)
	isCache := object["type"] == "cache"
	if in.OneIn(4) {
		f = in.Pack.Add(datapack.Densities, fmt.Sprint("test:f", len(in.Pack)), Text(f))
	}
	if isCache || in.OneIn(4) {
		in.functions = append(in.functions, f)
	}
	return f
}

func (in *Inventor) axis() string { return Pick(in, "x", "y", "y", "z") }

func (in *Inventor) leaf() Object {
	kind := Pick(in, leafTypes...)
	if in.OneIn(12) {
		kind = Pick(in, rareLeafTypes...)
	}
	f := Object{"type": kind}
	switch kind {
	case "constant":
		f["value"] = in.Number()
	case "gradient":
		from := in.Between(-20, 20)
		f["axis"] = in.axis()
		f["tiling"] = Pick(in, "clamp_to_edge", "repeat", "mirrored_repeat")
		f["from_coordinate"] = from
		f["to_coordinate"] = from + Pick[int32](in, 1, 2, 3, 4, 7, 16, 45, -1, -4, -13)
		f["from_value"] = in.Number()
		f["to_value"] = in.Number()
	case "distance_to_point":
		f["point"] = []int32{in.Between(-9, 9), in.Between(-9, 9), Pick[int32](in, 0, 3, -8, 1<<24+1, math.MinInt32)}
		f["metric"] = Pick(in, "euclidean", "euclidean_squared", "manhattan", "chebyshev")
	case "noise":
		f["noise"] = in.Noise()
		f["xz_scale"] = Pick(in, 0, 1, 0.25, 1.7, 9.3, -3.1, 1500.1, 1e9/7)
		f["y_scale"] = Pick(in, 0, 1, 0.25, 1.7, 9.3, -3.1, 1500.1, 1e9/7)
	case "shift", "shift_a", "shift_b":
		f["noise"] = in.Noise()
	case "old_blended_noise":
		f["xz_scale"] = Pick(in, 0.25, 0.001, 1.3, 1000)
		f["y_scale"] = Pick(in, 0.125, 0.001, 1.3, 1000)
		f["xz_factor"] = Pick(in, 80, 0.001, 7.7)
		f["y_factor"] = Pick(in, 160, 0.001, 7.7)
		f["smear_scale_multiplier"] = Pick(in, 8, 1, 2.9)
	}
	return f
}

// branchType favours a few types for each inventor, so that some graphs are full of them.
func (in *Inventor) branchType() string {
	if in.favoured == nil {
		in.favoured = []string{Pick(in, branchTypes...), Pick(in, orderTypes...), Pick(in, orderTypes...), "cache", "interpolated"}
	}
	return Pick(in, Pick(in, branchTypes, orderTypes, in.favoured)...)
}

func (in *Inventor) branch(depth int) Object {
	f := Object{"type": in.branchType()}
	children := []string{"input"}
	switch f["type"] {
	case "add", "sub", "mul", "div", "min", "max":
		children = []string{"left", "right"}
	case "pow":
		children = []string{"base", "exponent"}
	case "lerp":
		children = []string{"alpha", "first", "second"}
	case "floor", "ceil", "round", "truncate":
		children = []string{"input", "multiple"}[:in.Between(1, 2)]
	case "clamp":
		ends := in.rising(2)
		f["min"] = ends[0]
		f["max"] = ends[1]
	case "range_choice":
		ends := in.rising(2)
		f["min_inclusive"] = ends[0]
		f["max_exclusive"] = ends[1]
		children = []string{"input", "when_in_range", "when_out_of_range"}
	case "interval_select":
		functions := make([]any, in.Between(2, 4))
		for i := range functions {
			functions[i] = in.Function(depth)
		}
		f["functions"] = functions
		f["thresholds"] = in.rising(len(functions) - 1)
	case "spline":
		f["spline"] = in.spline([]any{in.Function(depth), in.Function(depth), in.Function(depth)}, 2)
		children = nil
	case "noise":
		f["noise"] = in.Noise()
		f["xz_scale"] = Pick(in, 0, 1, 1.7, 1e9/7)
		f["y_scale"] = Pick(in, 0, 1, 1.7, 1e9/7)
		children = slices.DeleteFunc([]string{"shift_x", "shift_y", "shift_z"}, func(string) bool { return in.OneIn(2) })
	case "slice":
		f["axis"] = in.axis()
		f["coordinate"] = in.Between(-9, 9)
	case "interpolated":
		f["cell_size_xz"] = Pick(in, 4, 4, 1, 2, 3, 5, 7, 16)
		f["cell_size_y"] = Pick(in, 8, 4, 1, 2, 3, 5, 7)
	case "find_top_surface":
		// The clamp keeps the search short.
		f["upper_bound"] = Object{"type": "clamp", "min": Pick(in, -30, 9), "max": 20, "input": in.Function(depth)}
		f["lower_bound"] = in.Between(-20, 4)
		f["cell_height"] = Pick(in, 1, 3, 4, 8)
		children = []string{"density"}
	}
	for _, key := range children {
		f[key] = in.Function(depth)
	}
	return f
}

func (in *Inventor) rising(count int) []float32 {
	numbers := make([]float32, count)
	for i := range numbers {
		numbers[i] = in.Number()
	}
	// Negative zero goes before zero, as the game orders them.
	slices.SortFunc(numbers, func(a, b float32) int {
		return cmp.Or(cmp.Compare(a, b), cmp.Compare(1/a, 1/b))
	})
	return numbers
}

func (in *Inventor) spline(coordinates []any, depth int) any {
	if depth < 0 || in.OneIn(2+4*depth) {
		return in.Number()
	}
	locations := in.rising(int(in.Between(1, 4)))
	if in.OneIn(8) {
		slices.Reverse(locations)
	}
	var points []Object
	for _, location := range locations {
		points = append(points, Object{
			"location": location, "derivative": Pick(in, 0, in.Number()), "value": in.spline(coordinates, depth-int(in.Between(1, 3))),
		})
	}
	return Object{"coordinate": Pick(in, coordinates...), "points": points}
}
