package world

import (
	"cmp"
	"context"
)

// A Meter bounds the work of making one piece of terrain, and notices when a
// context is done. Like a Region it remembers the first error, so an algorithm
// need look for failure only in a loop that nothing else bounds.
type Meter struct {
	ctx            context.Context
	budget         int64
	work, nextPoll int64
	err            error
}

// NewMeter returns a meter for so many steps of work; 0 means DefaultBudget.
func NewMeter(ctx context.Context, budget int64) *Meter {
	return &Meter{ctx: ctx, budget: cmp.Or(budget, DefaultBudget)}
}

// Spend counts steps of work, and reports whether the work may go on.
func (m *Meter) Spend(steps int64) bool {
	m.work += steps
	if m.work >= m.nextPoll {
		m.poll()
	}
	return m.err == nil
}

func (m *Meter) poll() {
	if m.work > m.budget {
		m.Fail(OverBudget(m.budget))
	} else if m.ctx.Err() != nil {
		m.Fail(context.Cause(m.ctx))
	}
	m.nextPoll = m.work + min(pollEvery, m.budget-m.work+1)
}

// Fail stops the work with err, unless it has stopped already.
func (m *Meter) Fail(err error) {
	if m.err == nil {
		m.err = err
	}
}

// Spent returns the steps counted so far.
func (m *Meter) Spent() int64 { return m.work }

// Err returns what stopped the work, or nil.
func (m *Meter) Err() error { return m.err }
