// What the page was made with. `about` describes the result, and a report also has `held` answers.
// Their shapes are the records in About.java, Views.java and Report.java.

export const { about, held } = JSON.parse(document.getElementById("data").textContent);
