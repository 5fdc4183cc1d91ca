package run

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"runtime"
	"runtime/metrics"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/glcheck/glcheck/scene"
)

// This file keeps a run within its memory. A case is admitted after its scene has been parsed, but before its
// buffers and images are allocated. How much it will need depends on what its shaders do, so there are three
// guards:
//
//   - A case is refused if even the least that it needs does not fit.
//   - It waits until the memory that it likely needs is free.
//   - It is stopped if the heap outgrows the limit anyway.

// Memory says how much a run may use.
type Memory struct {
	Limit int64 // in bytes; 0: unknown, and nothing is refused

	// HasLocalWorker is set if the worker runs on this machine, so that its copies of the resources count
	// against the limit too.
	HasLocalWorker bool
}

// HeapLimit returns what Go's heap may take. The rest is for the runtime, and for garbage that is not yet collected.
func (m Memory) HeapLimit() int64 { return m.Limit / 4 * 3 }

// assumedLimit stands in for an unknown limit when cases share memory.
const assumedLimit = 8 << 30

// A need is the memory that judging a case takes, in bytes.
type need struct{ least, likely int64 }

// needOf estimates a case's memory as a number of copies of its resources, and of their initial content. The
// factors for a driver were measured: the data is held in several forms on its way to the worker and back.
func needOf(s *scene.Scene, contentBytes int, hasDriver, hasLocalWorker bool) need {
	const (
		reruns      = 3  // captures besides the first that are held at once
		accessBytes = 20 // that race detection keeps for one access to a word or a texel
		accesses    = 2  // that it usually keeps for each
	)
	var resources, shadows int64
	count := func(name string, bytes, cells int) {
		resources += int64(bytes)
		if slices.ContainsFunc(s.Steps, func(step scene.Step) bool { return step.Binds(name) }) {
			shadows += int64(cells) * accesses * accessBytes
		}
	}
	for name, buffer := range s.Buffers {
		count(name, buffer.Size(), buffer.Size()/4)
	}
	for name, m := range s.Images {
		count(name, 4*m.Texels()*m.Format.TexelWords(), m.Texels())
	}
	content := int64(contentBytes)
	least := resources + content
	if hasDriver {
		least += 4*resources + 3*content
	}
	if hasDriver && hasLocalWorker {
		least += 5*resources + 4*content
	}
	return need{least, least + reruns*resources + shadows}
}

// A budget shares memory among the cases in flight.
type budget struct {
	Memory
	hasDriver bool
	size      int64
	free      *semaphore.Weighted

	mutex   sync.Mutex
	holders map[*ticket]bool
}

// A ticket is one case's part of the budget.
type ticket struct {
	need
	weight int64                   // what it has taken from the semaphore
	stop   context.CancelCauseFunc // ends the case
}

func newBudget(memory Memory, hasDriver bool) *budget {
	size := cmp.Or(memory.Limit, assumedLimit) / 2
	return &budget{Memory: memory, hasDriver: hasDriver, size: size, free: semaphore.NewWeighted(size), holders: map[*ticket]bool{}}
}

// load builds a case's scene once there is room for it. A case that is larger than the budget runs alone.
func (b *budget) load(ctx context.Context, c scene.Case, t *ticket, admitted func()) (*scene.Scene, error) {
	admit := func(s *scene.Scene, contentBytes int) error {
		t.need = needOf(s, contentBytes, b.hasDriver, b.HasLocalWorker)
		if b.Limit > 0 && t.least > b.HeapLimit() {
			return b.refusal(fmt.Sprintf("the case needs at least %s of memory", sizeText(t.least)))
		}
		if err := b.acquire(ctx, t); err != nil {
			return err
		}
		admitted()
		return nil
	}
	if c.LoadIf != nil {
		return c.LoadIf(admit)
	}
	s, err := c.Load()
	if err == nil {
		err = admit(s, 0)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// admitTrace waits for room for a trace, whose need is not known before it is read.
func (b *budget) admitTrace(ctx context.Context, t *ticket) error {
	const likely = 1 << 30
	t.need = need{likely: likely}
	return b.acquire(ctx, t)
}

func (b *budget) acquire(ctx context.Context, t *ticket) error {
	weight := min(t.likely, b.size)
	if err := b.free.Acquire(ctx, weight); err != nil {
		return err
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	t.weight, b.holders[t] = weight, true
	return nil
}

func (b *budget) refusal(what string) *scene.Error {
	mend := "make its buffers and images smaller, or raise --memory"
	if b.hasDriver {
		mend += "; --gpu off needs far less"
	}
	return &scene.Error{Unsupported: true, Message: fmt.Sprintf("%s, and cases may use %s of the limit of %s: %s", what, sizeText(b.HeapLimit()), sizeText(b.Limit), mend)}
}

func sizeText(bytes int64) string {
	if bytes < 1<<30 {
		return fmt.Sprintf("%.0f MiB", float64(bytes)/(1<<20))
	}
	return fmt.Sprintf("%.1f GiB", float64(bytes)/(1<<30))
}

// release gives a case's memory back to the budget. The caller must no longer hold the scene.
func (b *budget) release(t *ticket) {
	if t.weight > b.size/4 {
		runtime.GC() // or the next case would allocate before this one's memory is collected
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	delete(b.holders, t)
	b.free.Release(t.weight)
}

// watch stops the largest case whenever the heap is past its limit, until ctx ends.
func (b *budget) watch(ctx context.Context) {
	ticker := time.NewTicker(20 * time.Millisecond)
	defer ticker.Stop()
	for b.Limit > 0 {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if heapBytes("/memory/classes/heap/objects:bytes") <= b.HeapLimit() {
			continue
		}
		suspect := b.largest() // before the collection, during which it may end and another start
		runtime.GC()
		if suspect != nil && heapBytes("/gc/heap/live:bytes") > b.HeapLimit() {
			suspect.stop(b.refusal("the case ran out of memory"))
		}
	}
}

func heapBytes(metric string) int64 {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

func (b *budget) largest() *ticket {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if len(b.holders) == 0 {
		return nil
	}
	return slices.MaxFunc(slices.Collect(maps.Keys(b.holders)), func(x, y *ticket) int { return cmp.Compare(x.likely, y.likely) })
}
