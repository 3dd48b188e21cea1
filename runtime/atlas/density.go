package atlas

import (
	"context"
	"sync"

	"hzsh/runtime/survey"
	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

func (p *Plan) mapDensity(ctx context.Context, pace survey.Pace, report *Report) error {
	blocks := p.world.Blocks()
	budget := p.world.Workspace().Options().Budget
	// A sampler is for one goroutine, and making one costs as much as thousands of samples.
	var idle sync.Pool
	sample := func(ctx context.Context, columns []geom.Pos) (values []float64, err error) {
		sampler, _ := idle.Get().(*density.Sampler)
		if sampler == nil {
			sampler, err = density.NewSampler(p.what.def.(density.Function), blocks.Seed(), blocks.Dimension().LegacyRandom)
			if err != nil {
				return nil, err
			}
		}
		defer idle.Put(sampler)
		for _, pos := range columns {
			v, err := sampler.Point(world.NewMeter(ctx, budget), pos.AtY(*p.y))
			if err != nil {
				return nil, err
			}
			values = append(values, float64(v))
		}
		return values, nil
	}
	values, err := sampleRows(ctx, p.frame, p.frame.rowsPerChunk(), pace, sample)
	if err != nil {
		return err
	}
	report.addValues(values)
	return nil
}
