package history

import "github.com/showdown/showdown/engine/deal"

// WatchAudits calls visit with each deal that is audited, until stop is called.
func WatchAudits(visit func(*deal.Outcome)) (stop func()) {
	add := forAudit.add
	forAudit.add = func(r *Recorder) error {
		visit(&r.outcome)
		return add(r)
	}
	return func() { forAudit.add = add }
}
