target_sources(plaudit PRIVATE findings.cpp html.cpp page_table.cpp report.cpp)
plaudit_embed(report_page.inc
  kPageHtml page/report.html kPageCss page/report.css kPageJs page/report.js
  kSharedCss page/shared.css kSharedJs page/shared.js)
