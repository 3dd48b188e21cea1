package generator

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

// The expected values in this file follow from memo's documentation.

func TestMemoMakesOnceForManyGoroutines(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m, release := memo[int, int]{capacity: 8}, make(chan struct{})
		var made atomic.Int32
		var wg sync.WaitGroup
		for range 8 {
			wg.Go(func() {
				got, err := m.get(t.Context(), 1, func() (int, error) {
					made.Add(1)
					<-release
					return 7, nil
				})
				if got != 7 || err != nil {
					t.Errorf("got %d and %v, want 7", got, err)
				}
			})
		}
		synctest.Wait()
		close(release)
		wg.Wait()
		if made.Load() != 1 {
			t.Errorf("it was made %d times, want once", made.Load())
		}
	})
}

func TestMemoKeepsEachGoroutinesInterruptionToItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := memo[int, int]{capacity: 8}
		ask := func(ctx context.Context, produce func() (int, error)) <-chan error {
			result := make(chan error, 1)
			go func() {
				_, err := m.get(ctx, 1, produce)
				result <- err
			}()
			synctest.Wait()
			return result
		}
		makerCtx, stopMaker := context.WithCancel(t.Context())
		waiterCtx, stopWaiter := context.WithCancel(t.Context())
		seven := func() (int, error) { return 7, nil }
		maker := ask(makerCtx, func() (int, error) {
			<-makerCtx.Done()
			return 0, makerCtx.Err()
		})
		impatient, patient := ask(waiterCtx, seven), ask(t.Context(), seven)

		stopWaiter()
		if err := <-impatient; !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want a waiter to leave when it is interrupted", err)
		}
		stopMaker()
		if err := <-maker; !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want the maker's own error", err)
		}
		if err := <-patient; err != nil {
			t.Errorf("got %v, want a waiter to take over", err)
		}
	})
}

func TestMemoForgetsAPanic(t *testing.T) {
	m := memo[int, int]{capacity: 8}
	func() {
		defer func() { _ = recover() }()
		m.get(t.Context(), 1, func() (int, error) { panic("a bug") })
	}()
	if _, isNew := m.claim(1); !isNew {
		t.Error("the next request would find the failure, and ask again for ever")
	}
}

func TestMemoKeepsWhatIsInUseWithinItsCapacity(t *testing.T) {
	const capacity = 100
	for _, weight := range []int{1, 10} {
		m, made := memo[int, int]{capacity: capacity, weigh: func(int) int { return weight }}, map[int]int{}
		for i := range 1000 {
			for _, key := range []int{-1, i} {
				got, _ := m.get(t.Context(), key, func() (int, error) {
					made[key]++
					return key, nil
				})
				if got != key {
					t.Fatalf("got %d for %d", got, key)
				}
			}
			if held := (len(m.recent) + len(m.older)) * weight; held > capacity {
				t.Fatalf("got a weight of %d, want at most %d", held, capacity)
			}
		}
		if made[-1] != 1 {
			t.Errorf("the result in steady use was made %d times, want once", made[-1])
		}
	}
}
