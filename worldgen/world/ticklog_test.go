package world

import (
	"slices"
	"testing"
)

func TestTickLogsKeepTheirOrderAndGrowApart(t *testing.T) {
	var (
		log  tickLog
		want []newTick
	)
	for delay := range int32(150) {
		log.add(newTick{delay: delay})
		want = append(want, newTick{delay: delay})
	}
	fork := log.clip()
	fork.add(newTick{delay: -1})
	log.add(newTick{delay: -2})
	for last, l := range map[int32]tickLog{-1: fork, -2: log} {
		if got := slices.Collect(l.all); !slices.Equal(got, append(want, newTick{delay: last})) {
			t.Errorf("got %v, want delays 0 to 149 and then %d", got, last)
		}
	}
}
