package uses

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/runtime/console"
	"hzsh/worldgen/datapack"
)

// A Report is the routes to each resource that a name may mean.
type Report struct {
	Resources []Usage `json:"resources"`
}

// A Usage is the routes to one resource.
type Usage struct {
	Named
	Used   bool    `json:"used"` // whether the game takes any of the Routes
	Routes []Route `json:"-"`
	Rows   []Row   `json:"routes"`
}

// Named is a Resource as JSON and scripts show it.
type Named struct {
	Kind string `json:"kind"`
	ID   string `json:"id"`
}

// A Row is a Route as JSON and scripts show it.
type Row struct {
	Start  *Named   `json:"start"` // nil unless the route is live
	Biomes []string `json:"biomes"`
	Step   *string  `json:"step"` // nil unless biomes list the first of Via
	Via    []Named  `json:"via"`
}

// Report finds the routes to all that an id or a #tag may mean.
func (g *Graph) Report(name string) (Report, error) {
	found, err := g.find(name)
	var report Report
	for _, r := range found {
		usage := Usage{Named: r.named(), Routes: g.Routes(r), Rows: []Row{}}
		for _, route := range usage.Routes {
			usage.Used = usage.Used || route.live()
			usage.Rows = append(usage.Rows, route.row())
		}
		report.Resources = append(report.Resources, usage)
	}
	return report, err
}

func (r Resource) named() Named { return Named{r.Kind(), r.String()} }

func (r Route) row() Row {
	row := Row{Biomes: append([]string{}, r.Biomes...), Via: []Named{}}
	if r.live() {
		row.Start = new(r.Start.named())
	}
	if len(r.Biomes) > 0 && len(r.Via) > 0 {
		row.Step = new(r.stepName())
	}
	for _, via := range r.Via {
		row.Via = append(row.Via, via.named())
	}
	return row
}

// Render gives the report as text, a route to a line.
func (r Report) Render(screen console.Screen) string {
	var text strings.Builder
	for i, usage := range r.Resources {
		if i > 0 {
			text.WriteByte('\n')
		}
		fmt.Fprintln(&text, screen.Paint(usage.Kind+" "+usage.ID, console.Bold))
		for _, route := range usage.Routes {
			line := console.Safe(route.String())
			if !route.live() {
				line = screen.Paint(line, console.Faint)
			}
			fmt.Fprintln(&text, " ", line)
		}
		if !usage.Used {
			fmt.Fprintln(&text, " ", screen.Paint(usage.whyUnused(), console.Yellow))
		}
	}
	return text.String()
}

func (u Usage) whyUnused() string {
	switch {
	case u.Kind == datapack.Noun(datapack.Biomes):
		return "No dimension has it."
	case u.Kind == datapack.Noun(datapack.PlacedFeatures) && len(u.Routes) == 0:
		return "Nothing names it, so it never generates. List it in a biome's features."
	case len(u.Routes) > 0 && len(u.Routes[0].Biomes) > 0:
		return "It never generates: no dimension has a biome that leads to it."
	case slices.ContainsFunc(datapack.TerrainParts, func(registry string) bool { return u.Kind == datapack.Noun(registry) }):
		return "No dimension or world preset leads to it."
	}
	return "No biome, template pool or function leads to it."
}
