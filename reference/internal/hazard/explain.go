package hazard

import "fmt"

// Explain says in a line what has made a value with a taint undefined.
func (w *Watcher) Explain(taint uint32) string {
	first := w.tracesOf(taint)[0]
	return fmt.Sprintf("%s (%s)", first.What, first.Rule)
}
