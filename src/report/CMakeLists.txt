target_sources(plaudit PRIVATE
  brief.cpp brief_chart.cpp brief_facts.cpp findings.cpp html.cpp page_table.cpp report.cpp)
plaudit_embed(report_page.inc
  kPageHtml page/report.html kPageCss page/report.css kPageJs page/report.js
  kBriefHtml page/brief.html kBriefCss page/brief.css
  kSharedCss page/shared.css kSharedJs page/shared.js)
