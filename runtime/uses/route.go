package uses

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hzsh/worldgen/biome"
	"hzsh/worldgen/datapack"
)

// A Route is one way to a resource. Biomes that take the same way share one.
type Route struct {
	// Start is a dimension, a world preset, a template pool, a function, a mod
	// loader's biome modifier or a part of the game's code. It is the zero Resource
	// if the Biomes are in no dimension, or if nothing names the first of Via.
	Start  Resource
	Biomes []string   // sorted; none unless the route goes through biomes
	Step   int        // of decoration, at which the Biomes list the first of Via; or Carving
	Via    []Resource // from what is listed down to the resource itself, unless that is a biome
}

// Carving is the Step of a route through a biome's carvers.
const Carving = -1

func (r Route) stepName() string {
	if r.Step == Carving {
		return "carvers"
	}
	return biome.StepName(r.Step)
}

// live reports whether the game ever takes the route.
func (r Route) live() bool { return r.Start != Resource{} }

// Routes returns the shortest route to r from each resource that a biome or a
// start names, with the live ones first. It has none if nothing names r.
func (g *Graph) Routes(r Resource) []Route {
	if r.Registry == datapack.Biomes {
		return slices.DeleteFunc(g.throughBiome(r, Route{}), func(r Route) bool { return !r.live() })
	}
	var routes []Route
	seen := map[Resource]bool{r: true}
	for queue := [][]Resource{{r}}; len(queue) > 0; queue = queue[1:] {
		via := queue[0]
		links := g.links(via[0])
		if len(links) == 0 && len(via) > 1 && r.Registry != datapack.Blocks {
			routes = append(routes, Route{Via: via})
		}
		for _, l := range links {
			switch {
			case l.from.Registry == datapack.Biomes:
				routes = append(routes, g.throughBiome(l.from, Route{Step: l.step, Via: via})...)
			case isStart(l.from) && !g.bare[l.from] || l.from.Registry == datapack.Dimensions:
				route := g.additions[l.from]
				route.Start, route.Via = l.from, via
				routes = append(routes, route)
			case !seen[l.from]:
				seen[l.from] = true
				queue = append(queue, slices.Concat([]Resource{l.from}, via))
			}
		}
	}
	return merge(routes)
}

// throughBiome completes a route once for each start that has the biome.
func (g *Graph) throughBiome(b Resource, route Route) (routes []Route) {
	route.Biomes = []string{b.ID}
	for _, user := range g.Users(b) {
		starts := []Resource{user}
		if user.Registry == datapack.TagsOf(datapack.Biomes) {
			starts = g.Users(user)
		}
		for _, start := range starts {
			if isStart(start) && (len(route.Via) == 0 || !g.bare[start]) {
				started := route
				started.Start = start
				routes = append(routes, started)
			}
		}
	}
	if len(routes) == 0 {
		return []Route{route}
	}
	return merge(routes)
}

// merge sorts routes, and joins those that differ only in their biomes.
func merge(routes []Route) (merged []Route) {
	order := func(a, b Route) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), compare(a.Start, b.Start), cmp.Compare(a.Step, b.Step),
			cmp.Compare(len(a.Via), len(b.Via)), slices.CompareFunc(a.Via, b.Via, compare))
	}
	slices.SortFunc(routes, order)
	for _, route := range routes {
		last := len(merged) - 1
		if last < 0 || order(merged[last], route) != 0 {
			merged = append(merged, route)
			continue
		}
		biomes := slices.Concat(merged[last].Biomes, route.Biomes)
		slices.Sort(biomes)
		merged[last].Biomes = slices.Compact(biomes)
	}
	return merged
}

func (r Route) rank() int {
	switch {
	case r.Start.Registry == datapack.Dimensions:
		return 0
	case r.live():
		return 1
	case len(r.Biomes) > 0:
		return 2
	}
	return 3
}

// String gives the route on one line, with at most three biomes named.
func (r Route) String() string {
	const shown = 3
	parts := []string{r.startText()}
	if len(r.Biomes) > 0 {
		parts = append(parts, strings.Join(r.Biomes[:min(len(r.Biomes), shown)], ", "))
		if more := len(r.Biomes) - shown; more > 0 {
			parts[1] += fmt.Sprintf(" and %d more", more)
		}
		if len(r.Via) > 0 {
			parts[1] += " (" + r.stepName() + ")"
		}
	}
	return strings.Join(append(parts, r.viaTexts()...), " → ")
}

func (r Route) startText() string {
	switch {
	case r.Start.Registry == datapack.Dimensions || r.Start.Registry == GameCode:
		return r.Start.ID
	case r.live():
		return r.Start.Kind() + " " + r.Start.ID
	case len(r.Biomes) > 0:
		return "no dimension"
	}
	return "nothing"
}

// viaTexts gives each resource its kind, since a feature and the placed feature
// that places it often have one id.
func (r Route) viaTexts() (texts []string) {
	for _, via := range r.Via {
		texts = append(texts, via.Kind()+" "+via.String())
	}
	return texts
}
