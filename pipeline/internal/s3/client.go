// Package s3 is a client of S3, and of the stores that speak its protocol.
//
// The AWS SDK finds the settings and the keys, and signs. The few requests are made
// here: the SDK's own S3 client would add more to the program than all of this.
//
// Every request is sent again after a failure that may pass. A [Reader] returns bytes
// of one version of an object only. An [Upload] is seen whole or not at all. No error
// holds a secret.
//
// Read client.go, request.go and errors.go first.
package s3

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/smithy-go/logging"
)

const (
	defaultRegion   = "us-east-1"
	defaultAttempts = 10
	maxIdle         = 64 // connections; more than a job uses at once
)

// A Client may be used by several goroutines at once.
type Client struct {
	transport *http.Transport
	keys      aws.CredentialsProvider
	hadKeys   atomic.Bool
	signer    *v4.Signer
	endpoint  *url.URL // nil for AWS itself
	region    string
	regions   sync.Map // It has the region of each bucket that lies in another region.

	attempts   int
	firstPause time.Duration // between attempts
	patience   time.Duration // with a connection on which nothing moves
}

// New reads the AWS variables and profiles. It sends no request.
func New(ctx context.Context) (*Client, error) {
	settings, err := config.LoadDefaultConfig(ctx,
		config.WithDefaultRegion(defaultRegion),
		config.WithLogger(logging.Nop{}),
		// Keys are fetched rarely, and nothing else would close these connections.
		config.WithHTTPClient(awshttp.NewBuildableClient().WithTimeout(time.Minute).
			WithTransportOptions(func(t *http.Transport) { t.DisableKeepAlives = true })),
		config.WithCredentialsCacheOptions(func(o *aws.CredentialsCacheOptions) { o.ExpiryWindow = time.Minute }),
	)
	if err != nil {
		return nil, &Error{Kind: BadSettings, Reason: fmt.Sprintf("the AWS settings cannot be used: %v", err)}
	}
	endpoint, err := parseEndpoint(endpointOf(ctx, settings))
	if err != nil {
		return nil, &Error{Kind: BadSettings, Reason: err.Error()}
	}
	transport := awshttp.NewBuildableClient().GetTransport()
	if withBundle, ok := settings.HTTPClient.(*awshttp.BuildableClient); ok {
		transport = withBundle.GetTransport()
	}
	transport.DisableKeepAlives, transport.MaxIdleConnsPerHost = false, maxIdle
	transport.DisableCompression = true // The offsets in an object count its stored bytes.
	transport.Protocols = new(http.Protocols)
	transport.Protocols.SetHTTP1(true) // HTTP/2 would put parallel ranges on one connection
	if transport.TLSClientConfig != nil {
		transport.TLSClientConfig.NextProtos = nil
	}
	return &Client{
		transport: transport, keys: settings.Credentials, endpoint: endpoint, region: settings.Region,
		signer:   v4.NewSigner(func(o *v4.SignerOptions) { o.DisableURIPathEscaping = true }),
		attempts: cmp.Or(max(0, settings.RetryMaxAttempts), defaultAttempts), firstPause: 100 * time.Millisecond, patience: 20 * time.Second,
	}, nil
}

// Idle closes the connections that are not in use. The client can still be used.
func (c *Client) Idle() { c.transport.CloseIdleConnections() }

// endpointOf keeps the order of the AWS tools: variables before profiles, and in
// each the endpoint for S3 before the endpoint for all services.
func endpointOf(ctx context.Context, settings aws.Config) string {
	if ignored, _, _ := config.GetIgnoreConfiguredEndpoints(ctx, settings.ConfigSources); ignored {
		return ""
	}
	inProfile := ""
	for _, source := range settings.ConfigSources {
		if profile, ok := source.(config.SharedConfig); ok {
			inProfile, _, _ = profile.GetServiceBaseEndpoint(ctx, "S3") // it cannot fail
		}
	}
	return cmp.Or(os.Getenv("AWS_ENDPOINT_URL_S3"), os.Getenv("AWS_ENDPOINT_URL"), inProfile, aws.ToString(settings.BaseEndpoint))
}

// parseEndpoint does not quote a bad endpoint, which may hold a password.
func parseEndpoint(text string) (*url.URL, error) {
	if text == "" {
		return nil, nil
	}
	endpoint, err := url.Parse(text)
	if err != nil || endpoint.Scheme != "http" && endpoint.Scheme != "https" || endpoint.Host == "" || strings.ContainsAny(text, "@?#") {
		return nil, errors.New("AWS_ENDPOINT_URL, or the profile's endpoint_url, must be like https://HOST or http://HOST:PORT, with no password")
	}
	return endpoint, nil
}

func (c *Client) regionOf(bucket string) string {
	if region, found := c.regions.Load(bucket); found {
		return region.(string)
	}
	return c.region
}

// url puts the bucket in the host's name only on AWS, and only if its certificate covers that name.
func (c *Client) url(at Path, region string) *url.URL {
	domain := "s3." + region + ".amazonaws.com"
	if strings.HasPrefix(region, "cn-") {
		domain += ".cn"
	}
	u := &url.URL{Scheme: "https", Host: domain, Path: "/" + at.Bucket + "/" + at.Key}
	switch {
	case c.endpoint != nil:
		u.Scheme, u.Host, u.Path = c.endpoint.Scheme, c.endpoint.Host, strings.TrimSuffix(c.endpoint.Path, "/")+u.Path
	case isHostLabel(at.Bucket):
		u.Host, u.Path = at.Bucket+"."+domain, "/"+at.Key
	}
	u.RawPath = escape(u.Path)
	return u
}

func isHostLabel(name string) bool {
	return name != "" && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
}

// escape encodes a path as a signature needs it, which is more than a URL does.
func escape(path string) string {
	return unescapeForPath.Replace(url.QueryEscape(path))
}

var unescapeForPath = strings.NewReplacer("%2F", "/", "+", "%20")
