package pipeline

import (
	"net"
	"net/http"
	"slices"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/hosts"
	"github.com/showdown/showdown/pipeline/internal/live"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/web"
)

// GuardHosts makes a handler refuse the host names that a board which listens at
// an address would refuse, given a [Config.AllowHost].
func GuardHosts(at net.Addr, allowHost []string, handler http.Handler) (http.Handler, error) {
	allowed, err := hosts.Parse(allowHost)
	if err != nil {
		return nil, usagef("%v", err)
	}
	return allowed.Guard(at, handler), nil
}

// viewers are those of a live board's page. The zero value has none.
type viewers struct{ server *web.Server }

func (c *Config) listen(result *outcome) (v viewers, err error) {
	if c.Listen == "" {
		return v, nil
	}
	draft, err := c.draftSchema()
	if err != nil {
		return v, err
	}
	v.server, err = web.Listen(web.Config{
		Address: c.Listen, AllowHost: c.AllowHost, MaxViewers: int(min(maxViewers, c.Memory/viewerSize)), Metrics: c.Metrics,
		Healthy: func() bool { return result.kafka.Outages.Load() == 0 && !result.meter.Unreachable.Load() },
	})
	if err != nil {
		return v, err
	}
	c.Logger.Log().Msgf("the board is at %s", v.server.URL())
	if len(c.Sources) > 0 || slices.Contains(c.Inputs, location.Stdio) { // the plan waits for their first bytes
		v.show(draft, live.View{Changed: true})
	}
	return v, nil
}

func (v viewers) show(schema *codec.Schema, view live.View) {
	switch {
	case v.server == nil:
		return
	case view.Changed || view.Leads != nil:
		v.server.Show(outputOf(schema, view).NewBoard(view.Rows, view.Leads), view.Read)
	default:
		v.server.Show(nil, view.Read)
	}
	if view.Last {
		v.server.End()
	}
}

func (v viewers) close() {
	if v.server != nil {
		v.server.Close()
	}
}
