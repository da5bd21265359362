export * from "../components/forms.js";
