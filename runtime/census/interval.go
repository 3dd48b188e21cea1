package census

import (
	"math"

	"hzsh/worldgen/block"
)

// Samples may differ in size, so a mean is a ratio of sums: blocks over chunks. Its variance
// comes from how far each sample's blocks are from the mean times its chunks.

// moments are the sums over samples that the variance of one block's mean needs.
type moments struct {
	squares  float64 // of blocks
	products float64 // of blocks and chunks
}

func (m *moments) sample(blocks, chunks float64) {
	m.squares += float64(blocks * blocks)
	m.products += float64(blocks * chunks)
}

func (m *moments) add(more moments, times float64) {
	m.squares += float64(more.squares * times * times)
	m.products += float64(more.products * times * times)
}

type sampleSizes struct {
	count   float64
	squares float64 // of chunks
}

func (s *sampleSizes) add(more sampleSizes, times float64) {
	s.count += more.count
	s.squares += float64(more.squares * times * times)
}

// A stratum is the samples of one block in one kind of ground.
type stratum struct {
	blocks, chunks float64
	moments
	samples sampleSizes
}

func (t *Tally) stratumOfAll() stratum { return stratum{t.Total(), t.Chunks, t.all, t.samples} }

func (t *Tally) stratumOf(b block.Block) stratum {
	s := stratum{chunks: t.Chunks, samples: t.samples}
	if int(b) < len(t.counts) && t.counts[b] != nil {
		s.blocks = t.counts[b].Total
		s.moments = t.counts[b].moments
	}
	return s
}

func (s stratum) mean() float64 { return ratio(s.blocks, s.chunks) }

// variance is that of the stratum's blocks. One sample shows none.
func (s stratum) variance() float64 {
	n := s.samples.count
	if n < 2 {
		return 0
	}
	mean := s.mean()
	residuals := s.squares - float64(2*mean*s.products) + float64(mean*mean*s.samples.squares)
	return max(residuals, 0) * n / (n - 1)
}

// Deviation returns the standard deviation of a sample's blocks a chunk.
func (t *Tally) Deviation() float64 {
	return ratio(math.Sqrt(t.stratumOfAll().variance()*t.samples.count), t.Chunks)
}

// margin returns half the 95% confidence interval of the blocks a chunk in some strata.
// If they are of scattered plots, sites is from how many places their shares of the world
// were estimated, and each must be most like those beside it in the list.
func margin(strata []stratum, sites int) float64 {
	var blocks, chunks, variance, unsteadiness float64
	for _, s := range strata {
		blocks += s.blocks
		chunks += s.chunks
		if v := s.variance(); v > 0 {
			variance += v
			unsteadiness += v * v / (s.samples.count - 1)
		}
	}
	if variance == 0 {
		return 0
	}
	freedom := variance * variance / unsteadiness // by Satterthwaite's formula
	variance /= chunks * chunks
	if sites == 0 {
		return studentT(freedom) * math.Sqrt(variance)
	}
	mean := blocks / chunks
	for i, s := range strata {
		share := s.chunks / chunks
		gap := s.mean() - mean
		variance += share * gap * gap / float64(sites)
		// The plots of a stratum may all have missed its border, where it is like the next. So it is
		// taken to have had one more plot, from there. That may move the mean by a quarter at most.
		var step float64
		for _, beside := range strata[max(i-1, 0):min(i+2, len(strata))] {
			step = max(step, math.Abs(beside.mean()-s.mean()))
		}
		shift := min(share*step/(s.samples.count+1), mean/4)
		variance += float64(shift * shift)
	}
	return allowingForSkew(studentT(freedom)*math.Sqrt(variance), mean)
}

// allowingForSkew widens the margin of a few dozen plots. Where most blocks lie in a few plots,
// a sample that misses those has too low a mean and too narrow a margin at once. The usual
// remedy is to take the interval of the mean's logarithm. Its upper side is mean × (eʳ - 1), where
// r is margin / mean. This has three terms of that, and hardly changes a margin that is narrow.
func allowingForSkew(margin, mean float64) float64 {
	r := min(ratio(margin, mean), 1.5)
	return margin * (1 + float64(r/2) + r*r/6)
}

// studentT returns the 97.5th percentile of Student's t. From three degrees of freedom,
// the Cornish-Fisher series has it to about a thousandth. Fewer are rounded down.
func studentT(freedom float64) float64 {
	const slack = 1e-9 // since a whole number may come out just under
	switch {
	case freedom < 2-slack:
		return 12.706
	case freedom < 3-slack:
		return 4.303
	}
	return 1.959964 + (2.372271+(2.822499+(2.555850+1.589534/freedom)/freedom)/freedom)/freedom
}

// ratio returns a/b, or 0 if b is 0.
func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}
