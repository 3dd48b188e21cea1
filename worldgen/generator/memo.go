package generator

import (
	"context"
	"sync"
)

// A memo keeps the results that were last asked for, for all goroutines. Any of them
// can be made again, so what it drops changes no answer.
type memo[K comparable, V any] struct {
	capacity int
	weigh    func(V) int // nil if each weighs 1

	mu sync.Mutex
	// When recent is half the capacity it becomes older, and what was older is dropped.
	recent, older map[K]*result[V]
	weight        int // of recent
}

type result[V any] struct {
	done  chan struct{} // closed when it has been made, or has failed
	value V
	ok    bool
}

// get returns the result for a key. If another goroutine is making it, get waits.
// A failure is not kept, since it may be that goroutine's own interruption.
func (m *memo[K, V]) get(ctx context.Context, key K, produce func() (V, error)) (V, error) {
	for {
		r, isNew := m.claim(key)
		if isNew {
			return m.complete(key, r, produce)
		}
		if err := r.wait(ctx); err != nil {
			var none V
			return none, err
		}
		if r.ok {
			return r.value, nil
		}
	}
}

func (r *result[V]) wait(ctx context.Context) error {
	select {
	case <-r.done: // the usual case, and much quicker alone
		return nil
	default:
	}
	select {
	case <-r.done:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (m *memo[K, V]) claim(key K) (r *result[V], isNew bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	r = m.recent[key]
	if r != nil {
		return r, false
	}
	r = m.older[key]
	if m.recent == nil || m.weight >= m.capacity/2 {
		m.older = m.recent
		m.recent = map[K]*result[V]{}
		m.weight = 0
	}
	if r == nil {
		r = &result[V]{done: make(chan struct{})}
		isNew = true
	}
	m.recent[key] = r
	m.weight += m.weightOf(r)
	return r, isNew
}

func (m *memo[K, V]) weightOf(r *result[V]) int {
	if m.weigh == nil || !r.ok {
		return 1
	}
	return m.weigh(r.value)
}

func (m *memo[K, V]) complete(key K, r *result[V], produce func() (V, error)) (V, error) {
	var ok bool
	// This runs after a panic too, or whoever asked next would find the failure for ever.
	defer func() { m.publish(key, r, ok) }()
	value, err := produce()
	r.value, ok = value, err == nil
	return value, err
}

func (m *memo[K, V]) publish(key K, r *result[V], ok bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	r.ok = ok
	m.weight += m.weightOf(r) - 1
	if !ok {
		delete(m.recent, key)
		delete(m.older, key)
	}
	close(r.done)
}
