// One thread tends every connection without ever waiting on one, so a stalled client costs only its
// buffer. A connection goes round these steps, of which only the work runs on another thread:
//
//     read <-> parse -> receive -> (wait in the queue -> work) -> send
//
// That one thread also keeps the time limit, so a client gets its 503 whatever the work is doing.
// This is the only unit that includes Boost, which is slow to compile.
// Tested in tests/cli/test_serve_http.py.
#include "server/http_server.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <csignal>
#include <list>
#include <optional>

#include "plaudit/error.h"
#include "server/bounds.h"
#include "server/http_messages.h"
#include "server/request_log.h"
#include "server/work_queue.h"

namespace plaudit::server {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;
using Clock = std::chrono::steady_clock;
using Socket = asio::basic_stream_socket<tcp, asio::io_context::executor_type>;

/// For a client to read a refusal, or to finish its request once the server is stopping.
constexpr std::chrono::seconds kPartingTime{2};
/// How often to look whether clients are late, or have gone.
constexpr std::chrono::milliseconds kTickTime{250};

/// Raises the process's limit on open files, and leaves some for the index and the jobs.
std::size_t room_for_connections() {
  constexpr rlim_t kEnoughFiles = 1 << 16;
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  const rlimit raised{std::max(files.rlim_cur, std::min(files.rlim_max, kEnoughFiles)),
                      files.rlim_max};
  if (setrlimit(RLIMIT_NOFILE, &raised) == 0) files = raised;
  return std::min<rlim_t>(kMostConnections, files.rlim_cur * 3 / 4);
}

Refusal out_of_time(std::chrono::duration<double> limit) {
  return {Status::kUnavailable, fmt::format("no answer within the limit of {:g} s", limit.count())};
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
    start_parser();
    parse();
  }

  /// Whether the next move is the client's.
  bool awaits_client() const { return socket_.is_open() && deadline_ != kNever; }

  void look_after(Clock::time_point now) {
    if (now >= deadline_) close();
    if (job_ && has_gone()) give_up_on_client();
  }

  void close() {
    error_code ignored;
    socket_.close(ignored);
  }

  /// The server is stopping.
  void wind_down() {
    if (!awaits_client() || !unsent_head_.empty()) return;
    error_code ignored;
    if (!parser_->got_some() && socket_.available(ignored) == 0) return close();
    deadline_ = std::min(deadline_, Clock::now() + kPartingTime);
  }

 private:
  static constexpr Clock::time_point kNever = Clock::time_point::max();
  static constexpr std::size_t kReadBytes = 8 << 10;

  /// What a worker knows of the request that it works for.
  struct Job {
    decltype(Reply::work) work;
    Clock::time_point deadline;
    std::atomic<bool> is_wanted = true;
  };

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
    if (room == 0) return refuse(refusal_of(http::error::header_limit, *parser_));
    socket_.async_read_some(
        buffer_.prepare(room),
        [self = shared_from_this()](const error_code& failure, std::size_t bytes) {
          self->buffer_.commit(bytes);
          if (!failure && self->socket_.is_open()) self->parse();
        });
  }

  void start_parser() {
    parser_.emplace();
    parser_->header_limit(kMostHeadBytes);
    parser_->body_limit(kMostBodyBytes);
    head_bytes_ = 0;
    head_ = {};
  }

  /// Boost 1.74's own loop lets a head that comes a line at a time grow without limit.
  void parse_buffer() {
    while (!parser_->is_done() && buffer_.size() > 0) {
      // Some clients end a body with a line break that they do not count (RFC 9112 section 2.2).
      const char first = *static_cast<const char*>(buffer_.data().data());
      if (!parser_->got_some() && (first == '\r' || first == '\n')) {
        buffer_.consume(1);
        continue;
      }
      const bool is_in_head = !parser_->is_header_done();
      error_code error;
      const std::size_t used = parser_->put(buffer_.data(), error);
      buffer_.consume(used);
      if (error == http::error::bad_version && lower_minor_version(buffer_.data())) {
        start_parser();
        continue;
      }
      if (is_in_head && (head_bytes_ += used) > kMostHeadBytes) error = http::error::header_limit;
      if (error == http::error::need_more) return;
      if (error) throw refusal_of(error, *parser_);
      if (is_in_head && parser_->is_header_done()) head_ = head_of(*parser_);
    }
  }

  void parse() {
    try {
      parse_buffer();
    } catch (const Refusal& malformed) {
      return refuse(malformed);
    }
    if (parser_->is_done()) return receive();
    if (!std::exchange(head_.awaits_continue, false)) return read();
    constexpr std::string_view kContinue = "HTTP/1.1 100 Continue\r\n\r\n";
    asio::async_write(socket_, asio::buffer(kContinue.data(), kContinue.size()),
                      then(&Connection::read));
  }

  void stop_reading(bool keeps_alive) {
    arrival_ = Clock::now();
    deadline_ = kNever;
    keeps_alive_ = keeps_alive;
  }

  void refuse(const Refusal& malformed) {
    stop_reading(/*keeps_alive=*/false);
    send(site_.service->refuse(malformed));
  }

  void receive() {
    stop_reading(parser_->keep_alive());
    const auto& [path, query, host] = head_.target;
    try {
      Reply reply = site_.service->receive({wants_head_only() ? "GET" : method(), path, query, host,
                                            head_.authorization, parser_->get().body()});
      if (!reply.work) return send(std::move(reply.response));
      if (has_gone()) return give_up_on_client();
      queue(std::move(reply.work));
    } catch (const std::exception& reason) {
      send(site_.service->refuse(reason));
    }
  }

  std::string_view method() const { return as_view(parser_->get().method_string()); }
  bool wants_head_only() const { return parser_->get().method() == http::verb::head; }

  /// A client that has closed only its sending side still waits for the answer, and looks just like
  /// one that has gone until something is sent to it. So it gets the "H" of "HTTP/1.1" ahead of the
  /// rest, and if it has gone, its system resets the connection.
  bool has_gone() {
    pollfd client{.fd = socket_.native_handle(), .events = POLLRDHUP};
    if (poll(&client, 1, 0) <= 0) return false;
    if (bytes_sent_ahead_ == 0 && ::send(client.fd, "H", 1, MSG_DONTWAIT | MSG_NOSIGNAL) == 1) {
      bytes_sent_ahead_ = 1;
      poll(&client, 1, 0);
    }
    return (client.revents & (POLLHUP | POLLERR)) != 0;
  }

  void give_up_on_client() {
    end_job();
    log(Status::kClientLeft, 0);
    close();
  }

  void queue(decltype(Reply::work) work) {
    const auto job = std::make_shared<Job>();
    job->work = std::move(work);
    job->deadline = arrival_ + site_.options.time_limit;
    const bool has_room = site_.queue.offer([self = shared_from_this(), job]() mutable {
      Site& site = self->site_;
      Response response = perform(*job, site);
      // The connection is handed back, so that it never ends on this thread.
      asio::post(site.io, [self = std::move(self), job, response = std::move(response)]() mutable {
        if (job->is_wanted) self->deliver(std::move(response));
      });
    });
    if (!has_room) throw Refusal(Status::kUnavailable, "the server is busy");
    job_ = job;
    job_timer_.expires_at(job->deadline);
    job_timer_.async_wait([self = shared_from_this(), job](const error_code&) {
      if (!job->is_wanted) return;
      self->deliver(self->site_.service->refuse(out_of_time(self->site_.options.time_limit)));
    });
  }

  /// On a worker's thread.
  static Response perform(const Job& job, const Site& site) {
    const Checkpoint checkpoint = [&] {
      if (!job.is_wanted || Clock::now() > job.deadline) throw out_of_time(site.options.time_limit);
    };
    try {
      checkpoint();
      return job.work(checkpoint);
    } catch (const std::exception& reason) {
      return site.service->refuse(reason);
    }
  }

  void end_job() {
    if (job_) std::exchange(job_, {})->is_wanted = false;
    job_timer_.cancel();
  }

  void deliver(Response response) {
    end_job();
    // A small one leaves at once, however many large ones are stuck.
    if (response.body.size() > kMostBodyBytes &&
        site_.unsent_bytes + response.body.size() > kMostUnsentBytes) {
      response = site_.service->refuse(Refusal(Status::kUnavailable, "the server is busy"));
    }
    send(std::move(response));
  }

  void log(Status status, std::size_t bytes) {
    if (!site_.log) return;
    site_.log->add({client_, method(), head_.target.path, status, bytes, Clock::now() - arrival_});
  }

  void send(Response response) {
    log(response.status, response.body.size());
    keeps_alive_ = keeps_alive_ && !site_.is_stopping;
    unsent_head_ = head_text(response, keeps_alive_).erase(0, std::exchange(bytes_sent_ahead_, 0));
    if (!wants_head_only()) unsent_body_ = std::move(response.body);
    site_.unsent_bytes += unsent_body_.size();
    await_client(kClientTime);
    asio::async_write(socket_, std::array{asio::buffer(unsent_head_), asio::buffer(unsent_body_)},
                      then(&Connection::on_sent));
  }

  void on_sent(const error_code& error) {
    // Clearing the body would keep its memory.
    site_.unsent_bytes -= std::exchange(unsent_body_, {}).size();
    unsent_head_.clear();
    if (error) return;
    if (keeps_alive_) return await_request();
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
  std::optional<Parser> parser_;
  Head head_;
  std::shared_ptr<Job> job_;  // While a worker's answer is awaited.
  asio::steady_timer job_timer_{site_.io};
  std::size_t bytes_sent_ahead_ = 0;
  std::string unsent_head_;
  std::string unsent_body_;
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
    for (Connection* connection : site_.connections) connection->look_after(now);
    if (!is_accepting_ && !site_.is_stopping) accept();
    timer_.expires_after(kTickTime);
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
