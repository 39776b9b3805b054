#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "plaudit/screen.h"
#include "screen/random_text.h"
#include "support/kernels.h"

namespace plaudit {
namespace {

using Texts = std::vector<std::string>;

Screener detector(const ScreenerOptions& options = {}) {
  using enum ContactKind;
  return Screener::from_policy({.detect = {kEmail, kPhone, kLink, kCard}}, options);
}

/// Each hit as "kind:text".
Texts contacts_in(const Screener& screener, const std::string& text) {
  Texts found;
  for (const BannedHit& hit : screener.screen(text).hits) {
    found.push_back(std::string(hit.term) + ':' + text.substr(hit.begin, hit.end - hit.begin));
  }
  return found;
}

void expect_found(const std::string& kind, const Texts& contacts, bool disguised = false) {
  const Screener screener = detector({.disguised = disguised});
  for (const std::string& contact : contacts) {
    const Texts expected{std::string(kind).append(":").append(contact)};
    for (const auto& [before, after] : {std::pair("", ""),
                                        {"Très bien, ", ". Thanks"},
                                        {"<br>很好", "，谢谢"},
                                        {"Nice room. ", "!"}}) {
      EXPECT_EQ(contacts_in(screener, before + contact + after), expected);
    }
  }
}

TEST(Contacts, Emails) {
  expect_found("email", {"anna@example.com", "Anna.O'Neil+hotel@mail.example.co.uk", "a_1@x.io",
                         "ANNA@EXAMPLE.IT", "josé@bücher.example", "anna.info@example.me",
                         "anna&#64;example.org", "13800138000@163.com"});
}

TEST(Contacts, Links) {
  expect_found("link", {"https://example.com/a_(b)?c=1&amp;d=2#e", "HTTP://EXAMPLE.TEST:8080/",
                        "www.example.it", "Example.com", "example.co.in", "example.de/zimmer",
                        "t.me/anna", "GrandExample.be", "http://192.0.2.1/x",
                        "ftp://u:p@example.net", "example.org?id=12345678901", "www.пример.рф"});
  EXPECT_EQ(contacts_in(detector(), "(see example.com/a).Then visit example.it today"),
            (Texts{"link:example.com/a", "link:example.it"}));
  EXPECT_EQ(contacts_in(detector(), "at www.example.com.It was"), Texts{"link:www.example.com"});
}

TEST(Contacts, Phones) {
  expect_found("phone", {"+44 (0)20 7946 0958",
                         "+12025550123",
                         "(202) 555-0123",
                         "(202)455-1942x12",
                         "1-800-555-0199 ext. 4",
                         "202.555.0123",
                         "001-202-555-0123",
                         "07700 900123",
                         "01 99 00 12 34",
                         "01.99.00.12.34",
                         "030/23125 123",
                         "08-465 004 12",
                         "(02) 5550 1234",
                         "612 345 678",
                         "9123 4567",
                         "13800138000",
                         "555-0123",
                         "32 12 34 56",
                         "(+65) 6123 4567",
                         "020\u00A07946\u20110958"});
  EXPECT_EQ(contacts_in(detector(), "room 12 020 7946 0958 / 020 7946 0959, tel5550123"),
            (Texts{"phone:020 7946 0958", "phone:020 7946 0959", "phone:5550123"}));
}

TEST(Contacts, Cards) {
  expect_found("card", {"4111111111111111", "4111 1111 1111 1111", "5555-5555-5555-4444",
                        "4242 4242 4242 4242", "3782 822463 10005", "30569309025904",
                        "4222222222222", "500000000009", "4111 1111 1111 1111 003"});
  EXPECT_EQ(contacts_in(detector(), "4111 1111 1111 1111 12/27"),
            Texts{"card:4111 1111 1111 1111"});
  EXPECT_EQ(contacts_in(detector(), "card number: 4222222222222"), Texts{"card:4222222222222"});
}

TEST(Contacts, CapitalsHideNothing) {
  expect_found("email", {"Anna@Gmx.De", "anna@comcast.NET", "Anna@Libero.It", "anna@web.DE",
                         "anna@mail.Example.Fr", "anna@studio.PHOTOGRAPHY", "Anna@Example.Co.Uk"});
  expect_found("link", {"Www.Cheapstay.Net", "WWW.cheapstay.It", "Cheapstay.Net", "cheapstay.NET",
                        "Cheapstay.De/Zimmer", "Https://Cheapstay.It"});
  for (const char* text : {"Visit Cheapstay.Info Today", "Book at CHEAPSTAY.DE", "at Cheapstay.De.",
                           "VISIT CHEAPSTAY.IT NOW"}) {
    EXPECT_EQ(contacts_in(detector(), text).size(), 1) << text;
  }
}

TEST(Contacts, EndingsInOtherScripts) {
  expect_found("email", {"ivan@example.xn--p1ai", "ivan@example.भारत", "иван@пример.РФ",
                         "li@example.中国", "li@例子.中国", "li@例子.com", "kim@example.한국",
                         "som@example.ไทย", "ali@مثال.مصر", "a@example.இந்தியா"});
  expect_found("link", {"пример.рф", "example.xn--p1ai", "xn--e1afmkfd.XN--P1AI/a", "www.例子.中国",
                        "http://例子.中国/a", "example.ελ"});
}

TEST(Contacts, NumbersSideBySide) {
  const Texts phones{"600111222",    "9123 4567",      "612 345 678",    "555-0123", "13800138000",
                     "07700 900123", "(202) 555-0123", "01 99 00 12 34", "91234567"};
  const Screener screener = detector();
  for (const std::string& first : phones) {
    for (const std::string& second : phones) {
      for (const char* gap : {" ", " / ", "/", " - ", ", ", " or "}) {
        const std::string text = std::string("Ring ").append(first).append(gap).append(second);
        const std::string masked = screener.screen(text + " today").masked;
        EXPECT_EQ(masked.find_first_of("0123456789"), std::string::npos) << text << ": " << masked;
      }
    }
  }
  EXPECT_EQ(contacts_in(screener, "612 345 678 698 765 432 600111222"),
            (Texts{"phone:612 345 678", "phone:698 765 432", "phone:600111222"}));
}

TEST(Contacts, AWordBesideANumberIsNoExcuse) {
  for (const char* text :
       {"call me 07700 900123 am here", "For direct booking 07700900123", "call 090ー1234ー5678",
        "call 090・1234・5678", "For direct booking 600111222", "WhatsApp for a room 9123 4567",
        "to order 07700900123", "ring 600111222 times are flexible", "07700900123 euros only",
        "(202) 555-0123 people", "cheaper07700900123", "07700900123thanks",
        "Ring 91234567 24 hours", "ref 07700 900123", "07700<b></b>900123",
        "anna<i>@</i>example<!-- -->.de"}) {
    EXPECT_EQ(contacts_in(detector(), text).size(), 1) << text;
  }
}

TEST(Contacts, OtherThingsPass) {
  for (const bool disguised : {false, true}) {
    const Screener screener = detector({.disguised = disguised});
    for (const char* text : {"a view.Me and my wife",
                             "small.it was fine",
                             "Great.Info at the desk",
                             "a.m.in the bar",
                             "room.tv/dvd",
                             "dinner@7.30pm",
                             "we stayed@hotel.The end",
                             "good . Net is slow",
                             "$1,250,000",
                             "Rp 1.250.000",
                             "25000000 dong",
                             "1 200 000",
                             "100.00-150.00",
                             "800-1200",
                             "12/03/2008",
                             "2008-03-12 10:30",
                             "01.02.2008 - 05.02.2008",
                             "20080312",
                             "12-15.03.08",
                             "2007-2008",
                             "2005 2006 2007 2008",
                             "0800-1700",
                             "07.30-10.30",
                             "9:30-10:30 11:00",
                             "08 00 10 00",
                             "rooms 1204-1206",
                             "Rooms 1204 1206 1208 were noisy",
                             "101 102 105",
                             "36 38 40 42",
                             "1 2 3 4 5 6 7 8 9 10",
                             "booking number 123456789",
                             "AB12345678",
                             "show(20794517)",
                             "192.168.10.1",
                             "60611-1234",
                             "4111 1111 1111 1112",
                             "0123 4567 8901 2345",
                             "a polka dot top",
                             "the dot com years",
                             "one two three four",
                             "setup.py or notes.md",
                             "Love.it",
                             "worth every penny.TW",
                             "comment.STORE: none",
                             "the best 100393993/10",
                             "README.MD",
                             "run install.sh",
                             "src/lexer.rs and main.rs",
                             "my_tool.pl",
                             "index.de.html",
                             "ASP.NET",
                             "Makefile.am",
                             "The log said 1717171717174",
                             "the message had 1717171717171",
                             "1717171717171717",
                             "20240131093007",
                             "took 12345678 ms",
                             "I called about booking 123456789",
                             "booking number 0123456789",
                             "I called 1000000 times",
                             "<li>9123</li><li>4567</li>",
                             "很好.中国的酒店",
                             "хорошо.Москва рядом"}) {
      EXPECT_EQ(contacts_in(screener, text), Texts{}) << text;
    }
  }
}

TEST(Contacts, Disguises) {
  const Texts emails{"anna (at) example (dot) com", "anna[AT]example[.]org", "anna @ example . com",
                     "anna at example dot co dot uk", "ａｎｎａ＠ｅｘａｍｐｌｅ．ｃｏｍ"};
  const Texts phones{"０２０ ７９４６ ０９５８", "0 7 7 0 0 9 0 0 1 2 3", "٠٧٧٠٠٩٠٠١٢٣",
                     "zero seven seven zero zero nine oh oh one two three",
                     "07700\u200B900\u200B123"};
  const Texts links{"example dot com", "example(dot)net", "example.c\u043Em"};
  expect_found("email", emails, true);
  expect_found("phone", phones, true);
  expect_found("link", links, true);
  expect_found("card", {"４１１１ １１１１ １１１１ １１１１"}, true);
  for (const Texts& texts : {emails, phones, links}) {
    for (const std::string& text : texts) EXPECT_EQ(contacts_in(detector(), text), Texts{});
  }
}

TEST(Contacts, OnlyTheKindsAskedFor) {
  const std::string text = "anna@example.com wa.me/447700900123 4111111111111111";
  const auto found = [&](ContactKind kind) {
    return contacts_in(Screener::from_policy({.detect = {kind}}), text);
  };
  EXPECT_EQ(found(ContactKind::kEmail), Texts{"email:anna@example.com"});
  EXPECT_EQ(found(ContactKind::kLink), Texts{"link:wa.me/447700900123"});
  EXPECT_EQ(found(ContactKind::kPhone), Texts{"phone:447700900123"});
  EXPECT_EQ(found(ContactKind::kCard), Texts{"card:4111111111111111"});
}

TEST(Contacts, AnExcuseCoversNothingElse) {
  const Screener screener =
      detector({.allowed = {"example.com", "https://example.org/ours/", "help@example.net",
                            "@example.edu", "+44 20 7946 0958"},
                .disguised = true});
  EXPECT_TRUE(screener.warnings().empty());
  for (const char* text :
       {"Example.COM", "https://www.example.com/h/12345678901", "example.org/ours/a",
        "Help@example.net", "anna@example.edu", "020 7946 0958"}) {
    EXPECT_EQ(contacts_in(screener, text), Texts{}) << text;
  }
  for (const char* text :
       {"notexample.com", "example.com.other.net", "https://example.com@other.net",
        "ex\u0430mple.com", "example.com/go?to=other.net", "example.org/oursnot",
        "anna@example.com", "020 7946 0959", "self-help@example.net", "other.net/example.com"}) {
    EXPECT_TRUE(screener.screen(text).held()) << text;
  }
}

void expect_same_by_every_kernel(const Screener& screener, Texts pieces) {
  pieces.insert(pieces.end(),
                {"1", "23", "020", "4567", " ", " ", "-", ".", ".", "(", ")", "+", "/"});
  pieces.insert(pieces.end(), {":", "://", "@", "www", "com", "Com", "it", "de", "DE", "abc", "é"});
  pieces.insert(pieces.end(), {"\u00A0", "&nbsp;", "&#46;", "&amp;", "<br>", ",", "call "});
  pieces.insert(pieces.end(), {"It", "Net", "рф", "中国", "xn--a", "visit ", "ー", "<b>"});
  pieces.emplace_back("a rather long stretch of ordinary words ");
  std::mt19937 random(14);
  Texts texts(4000);
  for (std::string& text : texts) text = testing::random_text(random, pieces, 1, 30);
  for (std::size_t pad = 50; pad < 140; ++pad) {
    for (const char* last :
         {"abc.de", "a@b.de", "555-0123", "x://y", "abc.co&#109;", "www.ab.zz"}) {
      texts.push_back(std::string(pad, ' ') + last);
    }
  }
  std::vector<std::vector<Verdict>> by_kernel;
  testing::for_each_kernel([&] {
    std::vector<Verdict>& verdicts = by_kernel.emplace_back();
    for (const std::string& text : texts) verdicts.push_back(screener.screen(text));
    for (std::size_t at = 0; at < texts.size(); ++at) {
      ASSERT_EQ(verdicts[at], by_kernel[0][at]) << texts[at];
    }
  });
  EXPECT_GT(std::ranges::count_if(by_kernel[0], &Verdict::held), 800);
}

TEST(Contacts, TheFilterLosesNothing) { expect_same_by_every_kernel(detector(), {}); }

TEST(Contacts, TheFiltersLoseNoDisguise) {
  expect_same_by_every_kernel(detector({.disguised = true}),
                              {" at ", " dot ", "[AT]", "(dot)", "_dot_", " gmail", " one",
                               " Nine ", "-six", " oh", " 7 7", "７", "\u200B"});
}

// Anything quadratic in these would not end within the test's time limit.
TEST(Contacts, LongRepeatsEnd) {
  const Screener screener = detector({.allowed = {"ok.com"}, .disguised = true});
  for (const auto& [unit, is_held] : {std::pair("a.", false),
                                      {"a@", false},
                                      {"1 ", false},
                                      {"1", false},
                                      {"ok.com/", false},
                                      {"a at ", false},
                                      {"one ", false},
                                      {"a.com ", true},
                                      {"a://", true},
                                      {"www.", true}}) {
    std::string text;
    while (text.size() < 200'000) text += unit;
    EXPECT_EQ(screener.screen(text).held(), is_held) << unit;
  }
}

}  // namespace
}  // namespace plaudit
