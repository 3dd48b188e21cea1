package explain

import (
	"fmt"
	"strings"

	"hzsh/runtime/console"
	"hzsh/runtime/summary"
	"hzsh/runtime/uses"
)

// A Report is the routes to a feature, and its funnel.
type Report struct {
	Seed      int64      `json:"seed,string"`
	Dimension string     `json:"dimension"`
	Used      bool       `json:"used"` // whether the game takes any of the Routes
	Routes    []uses.Row `json:"routes"`
	*Feature
	Fleeting summary.Counts `json:"will_not_last"` // of the blocks placed, those that settling would remove
	Error    string         `json:"error,omitzero"`

	usage uses.Usage
}

// maxRoutes is how many routes the text shows.
const maxRoutes = 4

// Render gives the routes, the funnel and the verdict.
func (r Report) Render(screen console.Screen) string {
	usage := r.usage
	usage.Routes = usage.Routes[:min(len(usage.Routes), maxRoutes)]
	var text strings.Builder
	text.WriteString(uses.Report{Resources: []uses.Usage{usage}}.Render(screen))
	if more := len(r.Routes) - maxRoutes; more > 0 {
		fmt.Fprintln(&text, screen.Paint(fmt.Sprintf("  … and %d more, which 'hzsh uses' lists", more), console.Faint))
	}
	heading := "In " + console.Plural(r.Chunks, "chunk")
	if !r.Used {
		heading = "If it did run, in " + console.Plural(r.Chunks, "chunk")
	}
	fmt.Fprintf(&text, "\n%s\n%s", screen.Paint(heading+":", console.Faint), r.Feature.Render(screen))
	if len(r.Fleeting) > 0 {
		fmt.Fprintln(&text, summary.FleetingText(r.Fleeting))
	}
	return text.String()
}
