package stats

import (
	"fmt"
	"testing"

	"hzsh/runtime/survey"
)

// BenchmarkPlotSides gives, for the same work in plots of each side, the time and the margin
// as a percentage of the mean. Each round has another seed: try -benchtime 3x.
func BenchmarkPlotSides(b *testing.B) {
	for _, what := range []string{"#diamond_ores", "ore_coal_upper", "#logs"} {
		for _, side := range []int32{1, 2, 3, 4, 6} {
			b.Run(fmt.Sprintf("%s/side=%d", what, side), func(b *testing.B) {
				var seed int64
				var margins, means float64
				for ; b.Loop(); seed++ {
					plan := planOf(b, seed, what)
					plan.sample.side = side
					all := must(plan.Run(b.Context(), survey.Pace{}))(b).All
					margins += all.Margin
					means += all.PerChunk
				}
				b.ReportMetric(100*margins/means, "margin-%")
				b.ReportMetric(means/float64(seed), "blocks/chunk")
			})
		}
	}
}
