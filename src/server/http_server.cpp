// One thread tends every connection without ever waiting on one, so a stalled client costs only its
// buffer. A connection goes round these steps, of which only the work runs on another thread:
//
//     read <-> parse -> receive -> (wait in the queue -> work) -> send
//
// This is the only file that includes Boost, which is slow to compile.
// Tested in tests/cli/test_serve_http.py.
#include "server/http_server.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/resource.h>

#include <algorithm>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <csignal>
#include <list>
#include <optional>

#include "plaudit/error.h"
#include "server/bounds.h"
#include "server/request_log.h"
#include "server/work_queue.h"

namespace plaudit::server {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using Clock = std::chrono::steady_clock;
using Socket = asio::basic_stream_socket<tcp, asio::io_context::executor_type>;

/// For a client to read a refusal, or to finish its request once the server is stopping.
constexpr std::chrono::seconds kPartingTime{2};

std::string_view as_view(boost::beast::string_view text) { return {text.data(), text.size()}; }
boost::beast::string_view for_beast(std::string_view text) { return {text.data(), text.size()}; }

/// Raises the process's limit on open files, and leaves some for the index and the jobs.
std::size_t room_for_connections() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  const rlimit raised{std::max(files.rlim_cur, std::min<rlim_t>(files.rlim_max, 1 << 16)),
                      files.rlim_max};
  if (setrlimit(RLIMIT_NOFILE, &raised) == 0) files = raised;
  return std::min<rlim_t>(kMostConnections, files.rlim_cur * 3 / 4);
}

Refusal refusal_of(const error_code& error) {
  if (error == http::error::body_limit) {
    return {Status::kBodyTooLarge, fmt::format("a body has at most {} bytes", kMostBodyBytes)};
  }
  if (error == http::error::header_limit) {
    return {Status::kHeadTooLarge,
            fmt::format("the URL and the headers have at most {} bytes", kMostHeadBytes)};
  }
  return {Status::kBadRequest, "this is not an HTTP request: " + error.message()};
}

class Connection;

/// What the connections share.
struct Site {
  ServerOptions options;
  Service* service = nullptr;
  std::list<Connection*> connections;  ///< The one that has waited longest comes first.
  std::size_t unsent_bytes = 0;
  bool is_stopping = false;
  std::optional<RequestLog> log;
  asio::io_context io{1};
  WorkQueue queue{options.workers, kMostWaitingRequests};
};

/// It lives as long as an operation on it is under way.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Site& site, Socket socket)
      : site_(site),
        socket_(std::move(socket)),
        place_(site.connections.insert(site.connections.end(), this)) {
    error_code ignored;
    socket_.set_option(tcp::no_delay(true), ignored);
    client_ = socket_.remote_endpoint(ignored).address().to_string();
  }
  ~Connection() { site_.connections.erase(place_); }

  void await_request() {
    if (site_.is_stopping) return;
    await_client(kClientTime);
    parser_.emplace();
    parser_->header_limit(kMostHeadBytes);
    parser_->body_limit(kMostBodyBytes);
    head_bytes_ = 0;
    parse();
  }

  /// Whether the next move is the client's.
  bool awaits_client() const { return socket_.is_open() && deadline_ != kNever; }

  void close_if_late(Clock::time_point now) {
    if (now >= deadline_) close();
  }

  void close() {
    error_code ignored;
    socket_.close(ignored);
  }

  /// The server is stopping.
  void wind_down() {
    if (!awaits_client() || !response_.body().empty()) return;
    error_code ignored;
    if (!parser_->got_some() && socket_.available(ignored) == 0) return close();
    deadline_ = std::min(deadline_, Clock::now() + kPartingTime);
  }

 private:
  static constexpr Clock::time_point kNever = Clock::time_point::max();
  static constexpr std::size_t kReadBytes = 8 << 10;

  struct Step {
    std::shared_ptr<Connection> connection;
    void (Connection::*next)(const error_code&);

    void operator()(const error_code& error, std::size_t) const { (*connection.*next)(error); }
  };
  Step then(void (Connection::*next)(const error_code&)) { return {shared_from_this(), next}; }

  void await_client(Clock::duration time) {
    deadline_ = Clock::now() + time;
    site_.connections.splice(site_.connections.end(), site_.connections, place_);
  }

  void read(const error_code& error = {}) {
    if (error) return;
    const std::size_t room = std::min(buffer_.max_size() - buffer_.size(), kReadBytes);
    if (room == 0) return refuse(http::error::header_limit);
    socket_.async_read_some(
        buffer_.prepare(room),
        [self = shared_from_this()](const error_code& failure, std::size_t bytes) {
          self->buffer_.commit(bytes);
          if (!failure && self->socket_.is_open()) self->parse();
        });
  }

  /// Boost 1.74's own loop lets a head that comes a line at a time grow without limit.
  void parse() {
    const bool had_head = parser_->is_header_done();
    error_code error;
    while (!error && !parser_->is_done() && buffer_.size() > 0) {
      const bool is_in_head = !parser_->is_header_done();
      const std::size_t used = parser_->put(buffer_.data(), error);
      buffer_.consume(used);
      if (is_in_head && (head_bytes_ += used) > kMostHeadBytes) error = http::error::header_limit;
    }
    if (error && error != http::error::need_more) return refuse(error);
    if (parser_->is_done()) return receive();
    if (had_head || !parser_->is_header_done() ||
        !boost::beast::iequals(parser_->get()[http::field::expect], "100-continue")) {
      return read();
    }
    constexpr std::string_view kContinue = "HTTP/1.1 100 Continue\r\n\r\n";
    asio::async_write(socket_, asio::buffer(kContinue.data(), kContinue.size()),
                      then(&Connection::read));
  }

  void stop_reading(bool keeps_alive) {
    arrival_ = Clock::now();
    deadline_ = kNever;
    keeps_alive_ = keeps_alive;
  }

  void refuse(const error_code& malformed) {
    stop_reading(/*keeps_alive=*/false);
    send(site_.service->refuse(refusal_of(malformed)));
  }

  void receive() {
    // Such a body would be taken for the next request.
    if (parser_->get().count(http::field::transfer_encoding) > 0 && !parser_->chunked()) {
      return refuse(http::error::bad_transfer_encoding);
    }
    stop_reading(parser_->keep_alive());
    try {
      Reply reply = site_.service->receive(request());
      if (!reply.work) return send(std::move(reply.response));
      queue(std::move(reply.work));
    } catch (const std::exception& reason) {
      send(site_.service->refuse(reason));
    }
  }

  bool wants_head_only() const { return parser_->get().method() == http::verb::head; }

  Request request() const {
    const auto& message = parser_->get();
    const std::string_view target = as_view(message.target());
    const std::size_t mark = target.find('?');
    return {wants_head_only() ? "GET" : as_view(message.method_string()),
            target.substr(0, mark),
            mark == target.npos ? "" : target.substr(mark + 1),
            as_view(message[http::field::host]),
            as_view(message[http::field::authorization]),
            message.body()};
  }

  void queue(decltype(Reply::work) work) {
    const bool has_room =
        site_.queue.offer([self = shared_from_this(), work = std::move(work)]() mutable {
          Response response = self->perform(work);
          asio::io_context& io = self->site_.io;
          // The connection is handed back, so that it never ends on this thread.
          asio::post(io, [self = std::move(self), response = std::move(response)]() mutable {
            self->deliver(std::move(response));
          });
        });
    if (!has_room) throw Refusal(Status::kUnavailable, "the server is busy");
  }

  /// On a worker's thread, while the other thread leaves this connection alone.
  Response perform(const decltype(Reply::work)& work) {
    const Checkpoint checkpoint = [this] {
      const std::chrono::duration<double> limit = site_.options.time_limit;
      if (Clock::now() - arrival_ > limit) {
        throw Refusal(Status::kUnavailable,
                      fmt::format("no answer within the limit of {:g} s", limit.count()));
      }
      // A client that asks only once may close its side, and still be listening.
      pollfd client{.fd = socket_.native_handle(), .events = POLLRDHUP};
      if (!keeps_alive_) client.events = 0;
      if (poll(&client, 1, 0) > 0) throw Refusal(Status::kClientLeft, "the client has gone");
    };
    try {
      checkpoint();
      return work(checkpoint);
    } catch (const std::exception& reason) {
      return site_.service->refuse(reason);
    }
  }

  void deliver(Response response) {
    // A small one leaves at once, however many large ones are stuck.
    if (response.body.size() > kMostBodyBytes &&
        site_.unsent_bytes + response.body.size() > kMostUnsentBytes) {
      response = site_.service->refuse(Refusal(Status::kUnavailable, "the server is busy"));
    }
    send(std::move(response));
  }

  void send(Response response) {
    if (site_.log) {
      site_.log->add({client_, as_view(parser_->get().method_string()), request().path,
                      response.status, response.body.size(), Clock::now() - arrival_});
    }
    response_.result(static_cast<unsigned>(response.status));
    response_.version(parser_->get().version());
    response_.keep_alive(keeps_alive_ && !site_.is_stopping);
    response_.set(http::field::content_type, for_beast(response.type));
    response_.set(http::field::cache_control, "no-store");
    response_.set("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : response.headers) response_.set(for_beast(name), value);
    response_.content_length(response.body.size());
    if (!wants_head_only()) response_.body() = std::move(response.body);
    site_.unsent_bytes += response_.body().size();
    await_client(kClientTime);
    http::async_write(socket_, response_, then(&Connection::on_sent));
  }

  void on_sent(const error_code& error) {
    site_.unsent_bytes -= response_.body().size();
    // Assigning an empty one would keep the body's memory.
    const bool goes_on = std::exchange(response_, {}).keep_alive();
    if (error) return;
    if (goes_on) return await_request();
    // Closing with input unread would reset the connection, and could lose the response.
    error_code ignored;
    socket_.shutdown(Socket::shutdown_send, ignored);
    await_client(kPartingTime);
    discard_input({});
  }

  void discard_input(const error_code& error) {
    if (error) return;
    buffer_.clear();
    socket_.async_read_some(buffer_.prepare(kReadBytes), then(&Connection::discard_input));
  }

  Site& site_;
  Socket socket_;
  std::list<Connection*>::iterator place_;
  std::string client_;
  Clock::time_point deadline_ = kNever;
  Clock::time_point arrival_;
  bool keeps_alive_ = false;
  std::size_t head_bytes_ = 0;
  boost::beast::flat_buffer buffer_{2 * kMostHeadBytes};
  std::optional<http::request_parser<http::string_body>> parser_;
  http::response<http::string_body> response_;
};

}  // namespace

class HttpServer::Loop {
 public:
  explicit Loop(const ServerOptions& options) : site_{options} {
    error_code error;
    const asio::ip::address address =
        asio::ip::make_address(options.host == "localhost" ? "127.0.0.1" : options.host, error);
    if (error) throw Error(fmt::format("\"{}\" is not an IP address", options.host));
    const tcp::endpoint endpoint(address, options.port);
    acceptor_.open(endpoint.protocol(), error);
    if (!error) acceptor_.set_option(tcp::acceptor::reuse_address(true), error);
    if (!error) acceptor_.bind(endpoint, error);
    check_listening(error);
    await_signal();
  }

  bool is_asked_to_stop() {
    site_.io.poll();
    return site_.is_stopping;
  }

  std::string listen() {
    error_code error;
    acceptor_.listen(tcp::acceptor::max_listen_connections, error);
    check_listening(error);
    const tcp::endpoint endpoint = acceptor_.local_endpoint();
    const std::string address = endpoint.address().to_string();
    return fmt::format("http://{}:{}", endpoint.address().is_v6() ? '[' + address + ']' : address,
                       endpoint.port());
  }

  void run(Service& service) {
    site_.service = &service;
    if (site_.options.logs) site_.log.emplace();
    accept();
    tick();
    while (!site_.is_stopping || !site_.connections.empty()) {
      try {
        site_.io.run_one();
      } catch (const std::bad_alloc&) {
        continue;  // That ended one connection. Workers may still be using the service.
      }
    }
  }

 private:
  void check_listening(const error_code& error) const {
    if (!error) return;
    throw Error(Error::Kind::kSystem,
                fmt::format("cannot listen on port {} of {}: {}", site_.options.port,
                            site_.options.host, error.message()));
  }

  void await_signal() {
    for (const int signal : {SIGTERM, SIGINT, SIGHUP}) {
      struct sigaction action {};
      sigaction(signal, nullptr, &action);
      if (signal != SIGHUP || action.sa_handler != SIG_IGN) signals_.add(signal);  // As by nohup.
    }
    signals_.async_wait([this](const error_code&, int) {
      site_.is_stopping = true;
      signals_.clear();
      acceptor_.close();
      for (Connection* connection : site_.connections) connection->wind_down();
    });
  }

  void accept() {
    is_accepting_ = true;
    acceptor_.async_accept(site_.io, [this](const error_code& error, Socket socket) {
      // After an error, such as a lack of descriptors, trying again at once would only spin.
      is_accepting_ = false;
      if (error) return;
      if (site_.connections.size() >= most_connections_) {
        const auto stalled = std::ranges::find_if(site_.connections, &Connection::awaits_client);
        if (stalled == site_.connections.end()) return accept();
        (*stalled)->close();
      }
      std::make_shared<Connection>(site_, std::move(socket))->await_request();
      accept();
    });
  }

  /// One timer for all is cheaper than one for each request.
  void tick() {
    const Clock::time_point now = Clock::now();
    for (Connection* connection : site_.connections) connection->close_if_late(now);
    if (!is_accepting_ && !site_.is_stopping) accept();
    timer_.expires_after(std::chrono::milliseconds(250));
    timer_.async_wait([this](const error_code&) { tick(); });
  }

  Site site_;
  std::size_t most_connections_ = room_for_connections();
  bool is_accepting_ = false;
  tcp::acceptor acceptor_{site_.io};
  asio::signal_set signals_{site_.io};
  asio::steady_timer timer_{site_.io};
};

HttpServer::HttpServer(const ServerOptions& options) : loop_(std::make_unique<Loop>(options)) {}
HttpServer::~HttpServer() = default;

bool HttpServer::is_asked_to_stop() { return loop_->is_asked_to_stop(); }
std::string HttpServer::listen() { return loop_->listen(); }
void HttpServer::run(Service& service) { loop_->run(service); }

}  // namespace plaudit::server
