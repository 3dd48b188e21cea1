package atomicfile

import (
	"os"
	"sync"
)

// A writing is one write that has begun.
type writing struct {
	target, temp string
	parents      []string // the folders that were made for it, innermost first
}

// open holds the writes that have begun. Its lock is held through every step
// that makes or moves a name, so that Abandon finds each either done or not begun.
var open = struct {
	sync.Mutex
	writings map[*writing]bool
}{writings: map[*writing]bool{}}

func begin(target string, parents []string) *writing {
	w := &writing{target, sibling(target), parents}
	open.Lock()
	defer open.Unlock()
	open.writings[w] = true
	return w
}

func (*writing) step(do func() error) error {
	open.Lock()
	defer open.Unlock()
	return do()
}

func (w *writing) end() {
	open.Lock()
	defer open.Unlock()
	w.clear()
	delete(open.writings, w)
}

// clear removes what is left of w. After a success there is nothing but its result.
func (w *writing) clear() {
	os.RemoveAll(w.temp)
	for _, dir := range w.parents {
		os.Remove(dir) // fails, as it should, if anything has been put there
	}
}

// Abandon removes the temporary files of all unfinished writes. It is for a
// process that is about to exit: from now on, every write waits for ever.
func Abandon() {
	open.Lock()
	for w := range open.writings {
		w.clear()
	}
}
