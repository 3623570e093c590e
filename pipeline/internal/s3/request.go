package s3

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/tls"
	"encoding/hex"
	"encoding/xml"
	"errors"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/url"
	"time"

	"github.com/showdown/showdown/pipeline/internal/flow"
)

const maxPause = 5 * time.Second

// A request can be sent any number of times.
type request struct {
	method string
	at     Path
	query  url.Values
	header http.Header
	body   *io.SectionReader // nil if there is none
	// slow means that the store may work for minutes before it replies.
	slow bool
	// read, if not nil, takes a reply that reports success. Any error that is
	// not an [*Error] counts as a failed connection.
	read func(*http.Response) error
}

func (c *Client) do(ctx context.Context, r request) error {
	return c.retry(ctx, func() error { return c.send(ctx, r) })
}

// retry repeats an attempt for as long as it meets an outage, with growing pauses.
func (c *Client) retry(ctx context.Context, attempt func() error) error {
	for made, pause := 1, c.firstPause; ; made, pause = made+1, min(2*pause, maxPause) {
		err := attempt()
		switch {
		case err != nil && ctx.Err() != nil:
			return context.Cause(ctx)
		case KindOf(err) != Outage:
			return err
		case made >= c.attempts:
			return outagef("the store is unavailable (attempts: %d): %v", made, err)
		}
		if _, err := flow.Receive(ctx, time.After(pause/2+rand.N(pause/2+1))); err != nil {
			return err
		}
	}
}

// errOtherRegion means that the bucket's true region is now known.
var errOtherRegion = outagef("the bucket is in another region")

// send makes one attempt.
func (c *Client) send(ctx context.Context, r request) error {
	err := c.exchange(ctx, r)
	if errors.Is(err, errOtherRegion) {
		err = c.exchange(ctx, r)
	}
	if err == nil || KindOf(err) != 0 {
		return err
	}
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
		return &Error{Kind: BadSettings, Reason: err.Error() + "; AWS_CA_BUNDLE names a file of further authorities"}
	}
	return outagef("%v", err)
}

func (c *Client) exchange(ctx context.Context, r request) error {
	keys, err := c.currentKeys(ctx)
	if err != nil {
		return err
	}
	region := c.regionOf(r.at.Bucket)
	out, digest, err := c.build(r, region)
	if err != nil {
		return err
	}
	if err := c.signer.SignHTTP(ctx, keys, out, digest, "s3", region, time.Now()); err != nil {
		return err
	}
	patience := c.patience
	if r.slow {
		patience *= 15
	}
	ctx, dog := newWatchdog(ctx, patience)
	defer dog.stop()
	if out.ContentLength > 0 {
		out.Body = dog.lend(io.NewSectionReader(r.body, 0, r.body.Size()))
	}
	reply, err := c.transport.RoundTrip(out.WithContext(ctx))
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	reply.Body = dog.watch(reply.Body)
	if reply.StatusCode >= http.StatusMultipleChoices {
		complaint := readComplaint(reply.Body).without(keys)
		if actual := cmp.Or(reply.Header.Get("X-Amz-Bucket-Region"), complaint.Region); isHostLabel(actual) && actual != region {
			c.regions.Store(r.at.Bucket, actual)
			return errOtherRegion
		}
		return complaint.asError(reply.StatusCode)
	}
	if r.read == nil {
		return nil
	}
	return r.read(reply)
}

// build also returns the body's digest, by which the store finds damage on the way.
func (c *Client) build(r request, region string) (out *http.Request, digest string, err error) {
	u := c.url(r.at, region)
	u.RawQuery = r.query.Encode()
	out = &http.Request{Method: r.method, URL: u, Host: u.Host, Header: http.Header{"User-Agent": {"showdown"}}}
	maps.Copy(out.Header, r.header)
	sum := sha256.New()
	if r.body != nil {
		if out.ContentLength, err = io.Copy(sum, io.NewSectionReader(r.body, 0, r.body.Size())); err != nil {
			return nil, "", err
		}
	}
	digest = hex.EncodeToString(sum.Sum(nil))
	out.Header.Set("X-Amz-Content-Sha256", digest)
	return out, digest, nil
}

func bodyOf(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

// readXML decodes a reply that must have a certain root. A slow request that fails
// has the status 200 all the same, and a complaint as its body.
func readXML(reply *http.Response, root string, into any) error {
	const maxSize = 16 << 20
	decoder := xml.NewDecoder(io.LimitReader(reply.Body, maxSize))
	for {
		token, err := decoder.Token()
		if err != nil {
			return err
		}
		switch start, isStart := token.(xml.StartElement); {
		case !isStart:
		case start.Name.Local == root:
			if err := decoder.DecodeElement(into, &start); err != nil {
				return err
			}
			_, _ = io.CopyN(io.Discard, reply.Body, 512) // a connection is used again only if its reply was read to the end
			return nil
		case start.Name.Local == "Error":
			var c complaint
			if err := decoder.DecodeElement(&c, &start); err != nil {
				return err
			}
			return complaint{Code: c.Code}.asError(reply.StatusCode)
		default:
			return &Error{Kind: BadSettings, Reason: "the reply is not that of an S3 store: check AWS_ENDPOINT_URL"}
		}
	}
}
