package terraintest

import (
	"fmt"

	"hzsh/worldgen/datapack"
)

// The order in which caches are asked shows only in last bits, and only where requests
// happen to meet. The functions in this file make it show plainly and often.

// Telltale returns a density function that is 1 at a point and -1 in a volume. A point
// stops a product at a left side of 0, and so loses the sign of that zero.
func Telltale() Object {
	zero := Join("mul", Object{"type": "beardifier"}, Gradient("y", 0, 1, -1, -1))
	return Object{"type": "sign", "input": Object{"type": "reciprocal", "input": zero}}
}

// TelltaleCache stores a cache whose value shows whether it came from a volume, and returns its id.
func (in *Inventor) TelltaleCache() string {
	f := Join("add", Join("mul", Telltale(), 0.5), Object{"type": "noise", "noise": in.Noise(), "xz_scale": 4, "y_scale": 4})
	if in.OneIn(4) {
		f = Object{"type": "sqrt", "input": Object{"type": "negate", "input": f}} // NaN at most points
	}
	return in.Pack.Add(datapack.Densities, fmt.Sprint("test:telltale", len(in.Pack)), Text(Cache(f)))
}

// Tangle returns functions that each use some of those before them, the first two
// being telltale caches. All that they ask of one another lies close to the origin.
func (in *Inventor) Tangle(count int) []any {
	functions := []any{in.TelltaleCache(), in.TelltaleCache()}
	for range count {
		functions = append(functions, in.Pack.Add(datapack.Densities, fmt.Sprint("test:tangle", len(in.Pack)), Text(in.knot(functions, 1))))
	}
	return functions
}

func (in *Inventor) knot(earlier []any, depth int) Object {
	part := func() any {
		switch {
		case depth > 0 && in.OneIn(3):
			return in.knot(earlier, depth-1)
		case in.OneIn(5):
			return Gradient(in.axis(), 0, 2, Pick[float32](in, 0, 1, -1), Pick[float32](in, 0, 1))
		}
		return Pick(in, earlier[len(earlier)-1], Pick(in, earlier...))
	}
	switch kind := Pick(in, orderTypes...); kind {
	case "cache":
		return Cache(part())
	case "interpolated":
		return Interpolated(part(), in.Between(1, 2), in.Between(1, 2))
	case "slice":
		return Object{"type": kind, "axis": in.axis(), "coordinate": in.Between(0, 1), "input": part()}
	case "find_top_surface":
		upperBound := Object{"type": "clamp", "min": 0, "max": 3, "input": Join("add", 2, part())}
		return Object{"type": kind, "upper_bound": upperBound, "density": part(), "lower_bound": -1, "cell_height": 1}
	case "range_choice":
		return Object{"type": kind, "input": part(), "min_inclusive": 0, "max_exclusive": 9, "when_in_range": part(), "when_out_of_range": part()}
	case "interval_select":
		return Object{"type": kind, "input": part(), "thresholds": []int{0}, "functions": []any{part(), part()}}
	case "lerp":
		return Object{"type": kind, "alpha": part(), "first": part(), "second": part()}
	case "spline":
		return Object{"type": kind, "spline": Curve(part(), Curve(part(), -1, 1), Curve(part(), 1, 0))}
	default:
		return Join(kind, part(), part())
	}
}

// Curve returns a spline that has one value up to 0 and another from 0.5.
func Curve(coordinate, low, high any) Object {
	return Object{"coordinate": coordinate, "points": []Object{
		{"location": 0, "value": low, "derivative": 0}, {"location": 0.5, "value": high, "derivative": 0},
	}}
}
